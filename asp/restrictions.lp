%*! Words for restricting the categories that a learner considers. The default grammar uses none of them.

Reads
    offered(Piece, Category, Prior)
Defines
    seeks(Category, left | right, Argument)    an offered category takes Argument, sooner or later, on that side
    noun(Argument)                             such an argument is an N
*%

% Left for a variant to read.
#defined seeks/3.  #defined noun/1.

remains(Category, Category) :- offered(_, Category, _).
remains(Category, Result)   :- remains(Category, fwd(Result,_,_); Category, bwd(Result,_,_)).

seeks(Category, right, Argument) :- remains(Category, fwd(_,_,Argument)).
seeks(Category, left,  Argument) :- remains(Category, bwd(_,_,Argument)).

noun(atom("N",F,Node)) :- seeks(_, _, atom("N",F,Node)).
