%*! The steps of derivations, which are what learning and parsing ask for.

In learning, the signs grow from the entries that the pieces of one meaning allow. In parsing and
producing, the signs are given: they are the categories that the chart has met so far.

Reads
    offered(Piece, Category, Prior)    combine/4    raise/4    blocked/3    disabled(Rule)
    unlicensed(Piece, Category)        an entry that the grammar forbids
    given(Category)    fresh(Category) the signs of a chart, and those not yet asked about
Defines
    entry(Piece, Category, Weight)     holophrase(Piece, Category)    goal(Category)
    step(Rule, Left, Right, Result)    lift(Rule, Category, Frame, Result)
*%

% Given by a chart, left for a variant to derive, or asked for.
#defined given/1.  #defined fresh/1.  #defined disabled/1.  #defined unlicensed/2.
#defined holophrase/2.  #defined goal/1.  #defined step/4.

entry(Piece, Category, Weight) :-
    offered(Piece, Category, Prior), value(prior(Prior), Weight), Weight > 0, not unlicensed(Piece, Category).

goal(Category) :- whole(Piece), category(Piece, Category).

% The whole utterance may be an entry whatever the size of its meaning. A meaning with shared copies
% also arrives without sharing, and has its holophrase there.
holophrase(Piece, Category) :-
    whole(Piece), category(Piece, Category), not entry(_, Category, _), not shared(_),
    not unlicensed(Piece, Category).

sign(Category)  :- entry(_, Category, _).
sign(Category)  :- stands_for(_, Category).
sign(Category)  :- given(Category).
frame(Category) :- given(Category).

% What is left of an entry after each of its arguments.
spine(Category) :- entry(_, Category, _).
spine(Category) :- stands_for(_, Category).
spine(Result)   :- spine(fwd(Result,_,_)).
spine(Result)   :- spine(bwd(Result,_,_)).

% A learner raises a noun phrase only where it could then compose with an entry.
frame(bwd(T,M,X)) :- spine(fwd(bwd(T,M,X),_,_)).
frame(fwd(T,M,X)) :- spine(bwd(fwd(T,M,X),_,_)).

lift(Rule, Category, Frame, Result) :- raise(Rule, Category, Frame, Result), not disabled(Rule).
sign(Result) :- lift(_, _, _, Result), root(_).

% A learner keeps a constituent that is what is left of an entry, or a clause that awaits a part which
% could be extracted from it. This bound keeps the graph small, and does not bind the parser.
made(Result) :- combine(Rule, _, _, Result), not disabled(Rule), root(_).
sign(Result) :- made(Result), spine(Result).
sign(fwd(X,M,atom(Name,F,Gap))) :- made(fwd(X,M,atom(Name,F,Gap))), target(X, Node), gap(Node, Gap).
sign(bwd(X,M,atom(Name,F,Gap))) :- made(bwd(X,M,atom(Name,F,Gap))), target(X, Node), gap(Node, Gap).

gap(Clause, Node)   :- participant(Clause, Node).
gap(Clause, Lower)  :- spans(Clause, Lower), not split(_, _, Lower).
gap(Node, Variable) :- free(Node, Variable).

inner(X) :- made(fwd(X,_,_)).
inner(X) :- made(bwd(X,_,_)).
inner(X) :- inner(fwd(X,_,_)).
inner(X) :- inner(bwd(X,_,_)).
target(atom(Name,F,Node), Node) :- inner(atom(Name,F,Node)).
target(fwd(X,M,Y), Node)        :- inner(fwd(X,M,Y)), target(X, Node).
target(bwd(X,M,Y), Node)        :- inner(bwd(X,M,Y)), target(X, Node).

% A shared subterm is said once, where all its copies are in reach.
inner(Result) :- made(Result), shared(_).
early(Result, Variable) :- target(Result, Node), shared(Variable), occurrence(Copy, Variable), not within(Node, Copy).
blocked(Rule, atom(Name,F,Copied), Right) :-
    shared(Copied), combine(Rule, atom(Name,F,Copied), Right, Result), early(Result, Copied).
blocked(Rule, Left, atom(Name,F,Copied)) :-
    shared(Copied), combine(Rule, Left, atom(Name,F,Copied), Result), early(Result, Copied).

step(Rule, Left, Right, Result) :-
    root(_), combine(Rule, Left, Right, Result), sign(Result), not disabled(Rule), not blocked(Rule, Left, Right).
step(Rule, Left, Right, Result) :-
    fresh(Left), combine(Rule, Left, Right, Result), not disabled(Rule), not blocked(Rule, Left, Right).
step(Rule, Left, Right, Result) :-
    fresh(Right), combine(Rule, Left, Right, Result), not disabled(Rule), not blocked(Rule, Left, Right).
