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

% most  :=  (NP/NP)\(NP/NP),  as in "[state with] most rivers" for most(state(with(rivers)))
% A function of one entity may likewise stand inside the phrase that it applies to.
offered(fun(Phrase, Top), (bwd(fwd(Outer,any,NP),any,fwd(Inner,any,NP)); fwd(bwd(Outer,any,NP),any,bwd(Inner,any,NP))), modifier) :-
    piece(Top, fun(Phrase, Top), _), chained(Top, Phrase), near(Phrase, Node),
    category(Top, Outer), category(Phrase, Inner), category(Node, NP).

% will  :=  (S\NP)/(S\NP)        again  :=  (S\NP)\(S\NP)
offered(Piece, fwd(Result,any,Argument), modifier) :- passes_on(Piece, Result, Argument).
offered(Piece, bwd(Result,any,Argument), modifier) :- passes_on(Piece, Result, Argument).

% A quantifier takes a noun, and then its scope: a clause that lacks the variable.
quantifier(fun(Noun, fun(fun(Y, Scope), Top)), Noun, Y, Scope, Top) :-
    scope(Top, Y, Scope), piece(Top, fun(Noun, fun(fun(Y, Scope), Top)), 1).

% every  :=  (S\(S/NP))/N        as well as  (S/(S\NP))/N
% It may take its noun first, whichever side that is on.
quantified(Piece, Noun, (fwd(S,any,bwd(Inner,any,NP)); bwd(S,any,fwd(Inner,any,NP)))) :-
    quantifier(Piece, Noun, Y, Scope, Top), category(Top, S), category(Scope, Inner), category(Y, NP).

% every  :=  ((S\NP)\((S\NP)/NP))/N
% As an object it may pass the subject on, as an operator does. It then has narrow scope.
lacking(Top, Scope, fwd(S,any,NP), fwd(Inner,any,NP);  Top, Scope, bwd(S,any,NP), bwd(Inner,any,NP)) :-
    scope(Top, Y, Scope), participant(Scope, Node), Node != Y, type(Node, "e"),
    category(Top, S), category(Scope, Inner), category(Node, NP).
quantified(Piece, Noun, (fwd(Outer,any,bwd(Inner,any,NP)); bwd(Outer,any,fwd(Inner,any,NP)))) :-
    quantifier(Piece, Noun, Y, Scope, Top), lacking(Top, Scope, Outer, Inner), category(Y, NP).

offered(Piece, (fwd(Category,any,Argument); bwd(Category,any,Argument)), plain) :-
    quantified(Piece, Noun, Category), category(Noun, Argument).
