%*! Categories for words that do not stand beside what they apply to.

In "john will run", "will" applies to the whole of run(john), but stands inside it. In "what did you see",
"what" is an argument of "see", but stands at the front. This file has the first kind, and fronting.lp the second.

Reads
    piece(Top, Piece, Constants)    category(Node, Category)    clause(Node)    participant(Clause, Node)
Defines
    operator(Top, Clause, Constants)      a piece with so many Constants makes the clause Top of Clause
    offered(Piece, Category, modifier)    modifier names a prior weight in grammar_rules.lp
*%

#include "fronting.lp".

% An operator is a piece that makes a clause of a clause, as negation, tense and the question do.
operator(Top, Clause, Constants) :- piece(Top, fun(Clause, Top), Constants), clause(Top), clause(Clause).

% S/NP to S/NP,  or  S\NP to S\NP
% It may take its clause before one of the noun phrases is there, and pass that noun phrase on, on the same side.
% A variable can be passed on only as far up as its λ.
passes_on(fun(Clause, Top), fwd(Outer,any,NP), fwd(Inner,any,NP);
          fun(Clause, Top), bwd(Outer,any,NP), bwd(Inner,any,NP)) :-
    operator(Top, Clause, Constants), participant(Clause, Node), type(Node, "e"),
    category(Top, Outer), category(Clause, Inner), category(Node, NP),
    within(Body, Top) : bound(Node, Body).

% will  :=  (S\NP)/(S\NP)        again  :=  (S\NP)\(S\NP)
offered(Piece, fwd(Result,any,Argument), modifier) :- passes_on(Piece, Result, Argument).
offered(Piece, bwd(Result,any,Argument), modifier) :- passes_on(Piece, Result, Argument).
