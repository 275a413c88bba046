%*! Words for restricting the categories that a learner considers. The default grammar uses none of them.

Reads
    offered(Piece, Category, Prior)
Defines
    seeks(Category, left | right, Argument)    an offered category takes Argument, sooner or later, on that side
    adnominal(Category)                        it makes a noun phrase or a noun of a noun
*%

% Left for a variant to read.
#defined seeks/3.  #defined adnominal/1.

remains(Category, Category) :- offered(_, Category, _).
remains(Category, Result)   :- remains(Category, fwd(Result,_,_); Category, bwd(Result,_,_)).

seeks(Category, right, Argument) :- remains(Category, fwd(_,_,Argument)).
seeks(Category, left,  Argument) :- remains(Category, bwd(_,_,Argument)).

adnominal(fwd(atom(Name,F,X),M,atom("N",G,Y))) :- offered(_, fwd(atom(Name,F,X),M,atom("N",G,Y)), _), Name = ("NP"; "N").
adnominal(bwd(atom(Name,F,X),M,atom("N",G,Y))) :- offered(_, bwd(atom(Name,F,X),M,atom("N",G,Y)), _), Name = ("NP"; "N").
