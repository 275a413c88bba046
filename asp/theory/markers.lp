%*! Markers: words without a constant, such as a case particle or a complementiser.

A learner considers one on either side of each argument. It is offered without features, as NP\NP. What the learner
counts then gives it those of features.lp, as in NP[marked=1of2]\NP[marked=no].

Reads
    bears(Node, Attribute, Value)    category(Node, Category)
Defines
    marker(Category)    offered(Piece, Category, marker)
*%

% Asked for.
#defined marker/1.

% With 0, a learner considers no markers.
default(prior(marker), 1).

% The attribute that says whether a phrase has its marker.
default(marker_attribute, "marked").

markable(Node, Category) :-
    bears(Node, Attribute, Value), Attribute = ("case"; "clause"), not root(Node), not variable(Node, _),
    category(Node, Category).

% X/X  and  X\X
marker(fwd(X,application,X); bwd(X,application,X)) :- markable(Node, X).
offered(fun(Node, Node), (fwd(X,application,X); bwd(X,application,X)), marker) :- markable(Node, X).
