%*! Information structure: section 4.4 of Steedman and Hockenmaier.

Tones are written as words. A pitch accent follows the word that bears it, and a boundary tone ends its phrase:
"more H* doggies H* LL%" means speaker(rheme(λP.P(contrast(more)(contrast(dogs))))). A learner is offered the categories
of their (18) for the constants contrast, speaker and rheme, and must find which words have them.
corpora/experiments/tones.ccg writes the same entries out.
*%

#include "../../grammar_rules.lp".

% A tone marks a word and its whole phrase at once, so no noun phrase is analysed apart.
set(window, 0).

% H*  :=  N[rheme]\N : contrast        The accent marks its word's meaning, and the word's result.
keeps_type("contrast").
accented(Top, Word) :- named(Top, "contrast"), argument(Top, 1, Word).
tone(fun(Word, Top), bwd(atom(X,("rheme",),Top),any,atom(X,(),Word))) :-
    accented(Top, Word), arity(Top, 1), category(Word, atom(X,(),Word)).

% H*  :=  (NP[rheme]/N)\(NP/N)         So it does where that word goes on to take an argument.
% The corpus must declare the word's type, which makes it a function of a variable.
tone(fun(fun(V, Word), fun(Next, Top)),
     (bwd(fwd(Marked,any,Y),any,fwd(X,any,Z)); bwd(bwd(Marked,any,Y),any,bwd(X,any,Z)))) :-
    accented(Top, Word), bound(V, Word), argument(Top, 2, Next), category(Word, X), category(V, Z), category(Next, Y),
    category(Top, atom(Name,(),Top)), Marked = atom(Name,("rheme",),Top).

% X/Y  Y[rheme]  =>  X[rheme]          The mark projects from an argument.
combinator(rheme_projection, ">", "\\f a.f(a)").
combine(rheme_projection, fwd(atom(X,(),A),M,atom(Y,(),B)), atom(Y,("rheme",),B), atom(X,("rheme",),A)) :-
    sign(fwd(atom(X,(),A),M,atom(Y,(),B))), sign(atom(Y,("rheme",),B)).
constituent(Result) :- combine(rheme_projection, Left, Right, Result).

% LL%  :=  (S[phi]/(S\NP))\NP[rheme] : λx.speaker(rheme(λP.P(x)))
% The boundary makes a phonological phrase of the rheme, which is raised.
bounded(Top, Phrase) :-
    root(Top), named(Top, "speaker"), argument(Top, 1, Rheme), named(Rheme, "rheme"),
    argument(Rheme, 1, Body), application(Body), argument(Body, 2, Phrase).
phrase(Top, fwd(S,any,bwd(atom("S",(),applied(Top)),any,atom("NP",(),applied(Top))))) :-
    bounded(Top, Phrase), S = atom("S",("phi",),applied(Top)).
goal(Whole) :- phrase(Top, Whole).
tone(fun(Phrase, Top), bwd(Whole,any,atom("NP",("rheme",),Phrase))) :- bounded(Top, Phrase), phrase(Top, Whole).

offered(Piece, Category, plain) :- tone(Piece, Category).

% These constants belong to tones alone, so no ordinary entry carries them.
tonal(Top) :- accented(Top, Word).
tonal(Top) :- bounded(Top, Phrase).
unlicensed(Piece, Category) :-
    offered(Piece, Category, Prior), valency(Piece, Top, Count), not tone(Piece, Category),
    within(Top, Node), tonal(Node), not within(Left, Node) : takes(Piece, _, Hole), hole(Top, Left, Hole).
