%*! Markers: words without a constant, whose categories add, select or change a feature.

A learner considers them for each attribute that features.lp switches on.

Reads
    attribute(Attribute)    bears(Node, Attribute, Value)    category(Node, Category)
Defines
    category(Node, Category)    offered(Piece, Category, Prior)
*%

% The prior weight of a marker's category.
default(prior(marker), 100).

% A phrase may show a feature of its node, and a word may ask for it: "him" is NP[case=2].
marked(Node, Attribute, atom(Name,(),Node), atom(Name,(feature(Attribute,Value),),Node)) :-
    attribute(Attribute), bears(Node, Attribute, Value), type(Node, Type), primitive(Type, Name).
category(Node, Marked) :- marked(Node, _, _, Marked).

% A marker adds the feature, before its phrase or after it: NP[case=1]\NP.
marker(Node, Marked, Plain) :- marked(Node, _, Plain, Marked).

% Or it selects one feature, and gives another.
marker(Node, Marked, Other) :- marked(Node, Attribute, _, Marked), marked(Node, Selected, _, Other), Attribute != Selected.

offered(fun(Node, Node), fwd(Result,application,Argument), marker) :- marker(Node, Result, Argument).
offered(fun(Node, Node), bwd(Result,application,Argument), marker) :- marker(Node, Result, Argument).
