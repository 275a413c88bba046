%*! Features: how they match, how they percolate, and where in a meaning they come from.

The features of atom(Name, Features, Node) are a tuple. NP[sg] has ("sg",), and NP[case=nom] has
(feature("case","nom"),). They match in one way in learning, parsing and producing, whichever rule is applied.

Reads
    has_feature(Features, Feature)      given for each tuple among the signs
    the meaning, as meaning.lp describes it
Defines
    percolates(Attribute, From, To)
    bears(Node, Attribute, Value)       a node of the meaning has this feature, if its language marks it
*%

% Given with the signs, asked for, or left for a variant to derive.
#defined has_feature/2.  #defined percolates/3.  #defined bears/3.

% Whether an argument may have a feature that its functor does not ask for: S\NP takes NP[sg].
default(extra_features, yes).

% Whether it may lack one that its functor does ask for: S\NP[sg] takes NP.
default(missing_features, no).

% What seeks a functor does not mind what that asks for in turn: (N\N)/(S\NP) takes S\NP[sg].
% A slash of an exact mode does mind. raising.lp has one.

% Whether a modifier X/X or X\X that has fewer features than what it modifies takes them over, where X is a functor,
% and where it is a primitive. An adverb then does not hide which subject its verb asks for.
default(transparent(functor),   yes).
default(transparent(primitive), no).

% Whether a learner looks for an attribute. Each has its values from the meaning, below.
default(attribute("case"; "clause"), no).
attribute(Attribute) :- value(attribute(Attribute), yes).

% Case is the role of a noun phrase, or else the number of its argument place.
bears(Node, "case", Role)     :- role(Verb, Position, Role), argument(Verb, Position, Node), type(Node, "e").
bears(Node, "case", Position) :- argument(Verb, Position, Node), clause(Verb), type(Node, "e"),
                                 not role(Verb, Position, _).

% A clause is a main clause, or is under a verb that has other arguments too.
subordinate(Clause) :- argument(Verb, _, Top), constant(Verb), arity(Verb, Count), Count > 1, spans(Top, Clause).
bears(Clause, "clause", "sub")  :- subordinate(Clause).
bears(Clause, "clause", "main") :- clause(Clause), not subordinate(Clause).

% A functor's result takes an attribute over from its argument, unless it has a value of its own. From and To are the
% primitives that the two yield. A marker of case then keeps what another marker has added.
percolates(Attribute, Name, Name) :- attribute(Attribute), primitive(_, Name).
