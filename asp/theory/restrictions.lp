%*! Words for restricting the categories that a learner considers. The default grammar uses none of them.

A variant uses them to say what is unlicensed. This one lets only determiners and adjectives look to the right:

    unlicensed(Piece, Category) :- offered(Piece, Category, _), seeks(Category, right, _), not adnominal(Category).

Reads
    offered(Piece, Category, Prior)
Defines
    seeks(Category, left | right, Argument)    an offered category takes Argument, sooner or later, on that side
    adnominal(Category)                        it makes a noun phrase or a noun of a noun
*%

% Left for a variant to read.
#defined seeks/3.  #defined adnominal/1.

% What remains of (S\NP)/NP as it takes its arguments is (S\NP)/NP itself, then S\NP, then S.
remains(Category, Category) :- offered(_, Category, _).
remains(Category, Result)   :- remains(Category, (fwd(Result,_,_); bwd(Result,_,_))).

% So it seeks one NP on the right, and one on the left.
seeks(Category, right, Argument) :- remains(Category, fwd(_,_,Argument)).
seeks(Category, left,  Argument) :- remains(Category, bwd(_,_,Argument)).

% NP/N  NP\N  N/N  N\N
adnominal(Category) :-
    offered(_, Category, _), Category = (fwd(Result,_,Noun); bwd(Result,_,Noun)),
    Result = atom(("NP"; "N"),_,_), Noun = atom("N",_,_).
