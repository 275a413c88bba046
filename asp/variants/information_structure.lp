%*! Information structure: section 4.4 of Steedman and Hockenmaier.

Tones are written as words. A pitch accent follows the word that bears it, and a boundary tone ends its
phrase: "more H* doggies H* LL%". corpora/experiments/tones.ccg gives them their categories.
*%

#include "../../grammar_rules.lp".

% A tone marks a word and its whole phrase at once, so no noun phrase is analysed apart.
set(window, 0).

% X  Accent  =>  X[rheme]        The accent marks its word's meaning, and the word's result.
combinator(accent, "*", "\\x tone.contrast(x)").
combine(accent, atom(X,(),none), atom("Accent",(),none), atom(X,("rheme",),none)) :-
    sign(atom(X,(),none)), sign(atom("Accent",(),none)), X != "Accent", X != "Boundary".
combine(accent, fwd(atom(X,(),none),M,Y), atom("Accent",(),none), fwd(atom(X,("rheme",),none),M,Y)) :-
    sign(fwd(atom(X,(),none),M,Y)), sign(atom("Accent",(),none)).

% X/Y  Y[rheme]  =>  X[rheme]    The mark projects from an argument.
combinator(rheme_projection, ">", "\\f a.f(a)").
combine(rheme_projection, fwd(atom(X,F,none),M,atom(Y,(),none)), atom(Y,("rheme",),none), atom(X,("rheme",),none)) :-
    sign(fwd(atom(X,F,none),M,atom(Y,(),none))), sign(atom(Y,("rheme",),none)).

% NP[rheme]  Boundary  =>  S[phi]/(S\NP)    The boundary makes a phonological phrase of the raised rheme.
combinator(boundary, "%", "\\x tone.speaker(rheme(\\P.P(x)))").
combine(boundary, atom("NP",("rheme",),none), atom("Boundary",(),none),
        fwd(atom("S",("phi",),none),any,bwd(atom("S",(),none),any,atom("NP",(),none)))) :-
    sign(atom("NP",("rheme",),none)), sign(atom("Boundary",(),none)).
