%*! Which of the things that the combinators can make a learner takes for constituents.

This keeps its work small. To lift the bound, add:  sign(Result) :- made(Result).

Reads
    spine(Category)    made(Category)    the meaning, as meaning.lp describes it
Defines
    constituent(Category)    worth_raising_over(Frame)    blocked/3
*%

% A word with some of its arguments: "gave Mary", (S\NP)/NP.
constituent(Category) :- spine(Category).

% A clause with a gap that something could be extracted from: "Mary thinks John saw", S/NP.
constituent(fwd(X,M,atom(Name,F,Gap))) :- made(fwd(X,M,atom(Name,F,Gap))), stands_at(X, Node), gap(Node, Gap).
constituent(bwd(X,M,atom(Name,F,Gap))) :- made(bwd(X,M,atom(Name,F,Gap))), stands_at(X, Node), gap(Node, Gap).

gap(Clause, Node)   :- participant(Clause, Node).
gap(Clause, Lower)  :- spans(Clause, Lower), not split(_, _, Lower).
gap(Node, Variable) :- free(Node, Variable).
gap(Node, Lower)    :- chained(Node, Lower).

% In f(g(h(x))), where all are entities, each is chained to those below it. The next two are near it.
link(Node, Lower)    :- constant(Node), arity(Node, 1), argument(Node, 1, Lower), type(Node, "e"), type(Lower, "e").
chained(Node, Lower) :- link(Node, Lower).
chained(Node, Lower) :- link(Node, Next), chained(Next, Lower).
near(Node, Lower)    :- link(Node, Lower).
near(Node, Lower)    :- link(Node, Next), link(Next, Lower).

% A noun phrase is raised over T\X or T/X where some word is T\X or T/X but for one more argument.
worth_raising_over(bwd(T,M,X)) :- spine(fwd(bwd(T,M,X),_,_)).
worth_raising_over(fwd(T,M,X)) :- spine(bwd(fwd(T,M,X),_,_)).

% The bound does not hold for the entries of a starting lexicon. They do all that they would do in a parser.
from_written(Category) :- written(Piece, Category).
from_written(Category) :- from_written(Modifier), stands_for(Modifier, Category).
from_written(Result)   :- from_written(Left), from_written(Right), combine(Rule, Left, Right, Result).
from_written(Result)   :- from_written(Category), raise(Rule, Category, Frame, Result), written_frame(Frame).
written_frame(Category) :- written(Piece, Category).
written_frame(Result)   :- from_written(fwd(Result,M,Y); bwd(Result,M,Y)).
written_frame(Result)   :- written_frame(fwd(Result,M,Y); bwd(Result,M,Y)).

constituent(Category)     :- from_written(Category).
frame(Frame)              :- written_frame(Frame).
worth_raising_over(Frame) :- written_frame(Frame).

% A phrase that two verbs share is said once, and only where both are in reach: "John [ran and fell]".
too_early(Result, Shared) :- stands_at(Result, Node), shared(Shared), occurrence(Copy, Shared), not within(Node, Copy).
blocked(Rule, atom(Name,F,Shared), Right) :-
    shared(Shared), combine(Rule, atom(Name,F,Shared), Right, Result), too_early(Result, Shared).
blocked(Rule, Left, atom(Name,F,Shared)) :-
    shared(Shared), combine(Rule, Left, atom(Name,F,Shared), Result), too_early(Result, Shared).

% The node that a category stands for, once it has all its arguments.
inner(X)      :- made(fwd(X,_,_); bwd(X,_,_)).
inner(X)      :- inner(fwd(X,_,_); bwd(X,_,_)).
inner(Result) :- made(Result), shared(_).
stands_at(atom(Name,F,Node), Node) :- inner(atom(Name,F,Node)).
stands_at(fwd(X,M,Y), Node)        :- inner(fwd(X,M,Y)), stands_at(X, Node).
stands_at(bwd(X,M,Y), Node)        :- inner(bwd(X,M,Y)), stands_at(X, Node).
