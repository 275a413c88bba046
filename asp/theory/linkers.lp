%*! Words that mean only "and". Such a linker takes a conjunct, and makes a modifier of it.

Reads
    adjunct(Conjunction, Conjunct, Joined)    modifier(Conjunct, Outer, Inner, Category)    form_over(Form, X)
    category/2    nominal/3
Defines
    offered(Piece, Category, plain)
*%

% and  :=  (S\S)/S : λq.λp.and(p, q)
links(fun(Conjunct, fun(host(Node), Joined)), Modifier, Argument) :-
    modifier(Conjunct, plain, plain, Modifier), adjunct(Node, Conjunct, Joined), category(Conjunct, Argument).

% A conjunct may be said of one of its variables, as a noun or as a clause that lacks it: N, S/NP or S\NP.
said_of(X, Conjunct, Noun) :- adjunct(Node, Conjunct, Joined), nominal(X, Conjunct, Noun).
said_of(X, Conjunct, (fwd(Result,any,Argument); bwd(Result,any,Argument))) :-
    adjunct(Node, Conjunct, Joined), free(Conjunct, X), category(Conjunct, Result), category(X, Argument).

% that  :=  (N\N)/(S\NP) : λQ.λP.λx.and(P(x), Q(x))
links(fun(fun(X, Conjunct), fun(fun(X, host(Node)), fun(X, Joined))), Modifier, Argument) :-
    modifier(Conjunct, Form, Form, Modifier), form_over(Form, X), adjunct(Node, Conjunct, Joined),
    said_of(X, Conjunct, Argument).

% A linker may take its conjunct on either side.
offered(Piece, fwd(Modifier,any,Argument), plain) :- links(Piece, Modifier, Argument).
offered(Piece, bwd(Modifier,any,Argument), plain) :- links(Piece, Modifier, Argument).
