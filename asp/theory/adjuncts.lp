%*! Conjunctions are built one conjunct at a time, each as a modifier of those that are there already.

The join belongs to the category and not to the piece, so "in" has one meaning in "is in the box" and in "toy in
the box". An entry does not know how much it will modify. Its labels are host(Node), for whatever that is,
and joined(Node, Conjunct, Name) for the two together. One entry then serves every subset of the conjuncts.

Reads
    split(Conjunction, Part, Rest)    slot/3    valency/3    category/2    nominal/3
Defines
    built/4, which gives the pieces of a conjunct their categories as modifiers
    offered(Piece, Category, Prior)   the conjunction as a word of its own
    stands_for(Modifier, Category)    what a modifier is for one subset of the conjuncts
*%

adjunct(Node, Conjunct, joined(Node, Conjunct, Name)) :-
    conjoined(Node), argument(Node, _, Conjunct), named(Node, Name).

stage(Node, host(Node); Node, Joined) :- adjunct(Node, _, Joined).
stage(Node, Label)                    :- subset(Node, Subset), filler(Subset, Label).

% The forms that a conjunction and its parts may take: S, or as a function of a variable N, S/NP and S\NP.
formed(plain, Label, atom(Name,(),Label))          :- stage(Node, Label), category(Node, atom(Name,(),Node)).
formed(noun(X), Label, atom(Name,(),fun(X,Label))) :- stage(Node, Label), nominal(X, Node, atom(Name,_,_)).
formed(right(X), Label, fwd(Result,any,Argument); left(X), Label, bwd(Result,any,Argument)) :-
    stage(Node, Label), formed(plain, Label, Result), free(Node, X), category(X, Argument),
    not restrictor(X).
form_over(noun(X), X; right(X), X; left(X), X) :- variable(X, _).

% A conjunct hands on a variable that it has in common with another. Any other variable is its own affair.
in_common(Node, X) :- adjunct(Node, One, _), adjunct(Node, Other, _), One < Other, free(One, X), free(Other, X).
apart(Conjunct) :- adjunct(Node, Conjunct, _), #false : free(Conjunct, X), in_common(Node, X).

%    adjoins(Conjunct, form of the result, form of the host)
adjoins(Conjunct, plain, plain) :- apart(Conjunct).
adjoins(Conjunct, Form, plain)  :- apart(Conjunct), free(Conjunct, X), Form = (right(X); left(X)).
adjoins(Conjunct, Form, Form)   :- adjunct(Node, Conjunct, _), free(Conjunct, X), in_common(Node, X),
                                   form_over(Form, X).

adjunct_category(Conjunct, Outer, Inner, fwd(Both,any,Host); Conjunct, Outer, Inner, bwd(Both,any,Host)) :-
    adjoins(Conjunct, Outer, Inner), adjunct(Node, Conjunct, Joined),
    formed(Outer, Joined, Both), formed(Inner, host(Node), Host).

built(Piece, Modifier, 0, none) :-
    adjunct_category(Top, plain, _, Modifier), valency(Piece, Top, _), not threads(Piece, _, _), not stranding(Piece).
built(Piece, Modifier, 2**Rank, none) :-
    adjunct_category(Top, Form, _, Modifier), form_over(Form, X), valency(Piece, Top, _), slot(Piece, Rank, X),
    not stranding(Piece).

% A word may be the join alone: (S\S)/S, or the relative pronoun (N\N)/(S\NP).
joins(fun(Conjunct, fun(host(Node), Joined)), Modifier, Argument) :-
    adjunct_category(Conjunct, plain, _, Modifier), adjunct(Node, Conjunct, Joined), category(Conjunct, Argument).
joins(fun(fun(X, Conjunct), fun(fun(X, host(Node)), fun(X, Joined))), Modifier, Argument) :-
    adjunct_category(Conjunct, Form, Form, Modifier), form_over(Form, X), adjunct(Node, Conjunct, Joined),
    said_of(X, Conjunct, Argument).
said_of(X, Conjunct, Category) :- adjunct(_, Conjunct, _), nominal(X, Conjunct, Category).
said_of(X, Conjunct, fwd(Result,any,Argument); X, Conjunct, bwd(Result,any,Argument)) :-
    adjunct(_, Conjunct, _), free(Conjunct, X), category(Conjunct, Result), category(X, Argument).

offered(Piece, fwd(Modifier,any,Argument), plain) :- joins(Piece, Modifier, Argument).
offered(Piece, bwd(Modifier,any,Argument), plain) :- joins(Piece, Modifier, Argument).

grows(Conjunct, Outer, Inner, Both, Host) :-
    adjoins(Conjunct, Outer, Inner), split(Whole, Conjunct, Rest), filler(Rest, Label),
    formed(Outer, Whole, Both), formed(Inner, Label, Host).
stands_for(fwd(X,M,Y), fwd(Both,M,Host)) :-
    adjunct_category(C, Outer, Inner, fwd(X,M,Y)), grows(C, Outer, Inner, Both, Host).
stands_for(bwd(X,M,Y), bwd(Both,M,Host)) :-
    adjunct_category(C, Outer, Inner, bwd(X,M,Y)), grows(C, Outer, Inner, Both, Host).
