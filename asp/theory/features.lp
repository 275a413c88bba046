%*! Features: how they match, how they percolate, and where in a meaning they come from.

The features of atom(Name, Features, Node) are a tuple. NP[sg] has ("sg",), and NP[case=nom] has
(feature("case","nom"),). They match in one way in learning, parsing and producing, whichever rule is applied.

Reads
    has_feature(Features, Feature)      given for each tuple among the signs
    the meaning, as meaning.lp describes it
Defines
    percolates(Attribute, From, To)     the result To of a written functor takes it over from an argument From
    bears(Node, Attribute, Value)       a node of the meaning has this feature, if its language marks it
*%

% Given with the signs, asked for, or left for a variant to derive.
#defined has_feature/2.  #defined percolates/3.  #defined bears/3.  #defined assigned/1.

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

% A learner looks for these attributes. It merges the values that its language does not tell apart, and leaves out
% an attribute that then has only one.
default(attribute("case"; "clause"; "noun"; "class"), yes).
attribute(Attribute) :- value(attribute(Attribute), yes).

% These are assigned from above, by the word that takes the phrase.
assigned("case"; "clause"; "noun").

% Case is the role of a noun phrase, or else its place: 1of2 is the first of two arguments.
nominal_argument(Verb, Position, Filler) :-
    attribute("case"), argument(Verb, Position, Node), type(Node, "e"), filler(Node, Filler).
bears(Node, "case", Role)                :- nominal_argument(Verb, Position, Node), role(Verb, Position, Role).
bears(Node, "case", (Position,of,Count)) :-
    nominal_argument(Verb, Position, Node), not role(Verb, Position, _), arity(Verb, Count).

% A property is a noun such as dog, or a phrase such as λx.big(dog, x).
property(Node) :- constant(Node), type(Node, fun("e","t")), not bare_scope(Node).
property(Node) :- nominal(X, Node, Noun), bound(X, Node), not role(Node, _, _).

% A clause is the main clause, or is under an operator such as "today", or is one of the arguments of a verb.
% If it has a role there, that is its kind.
at_root("clause", main).
embedded(Clause, Top) :-
    attribute("clause"), argument(Top, Position, Clause), constant(Top), clause(Clause), not property(Clause).
bears(Clause, "clause", Main)    :- attribute("clause"), root(Clause), clause(Clause), at_root("clause", Main).
bears(Clause, "clause", operand) :- embedded(Clause, Top), arity(Top, 1), not has_role(Clause).
bears(Clause, "clause", sub)     :- embedded(Clause, Top), not arity(Top, 1), not has_role(Clause).
bears(Clause, "clause", Role)    :- embedded(Clause, Top), argument(Top, Position, Clause), role(Top, Position, Role).

% A noun is under an adjective, or is whole.
noun(Noun, Top) :- argument(Top, 1, Noun), constant(Top), property(Noun).
bears(Noun, "noun", modified) :- attribute("noun"), noun(Noun, Top), property(Top).
bears(Noun, "noun", whole)    :- attribute("noun"), noun(Noun, Top), not property(Top).

% A modifier in a conjunction takes a noun that is being modified. The two are whole, unless there is a third conjunct.
modifying(Node, Conjunct, Joined) :- attribute("noun"), property(Node), adjunct(Node, Conjunct, Joined).
bears(host(Node), "noun", modified) :- modifying(Node, _, _).
bears(Conjunct, "noun", modified)   :- modifying(_, Conjunct, _), arity(Conjunct, 1), not role(Conjunct, _, _).
bears(Joined, "noun", modified)     :- modifying(Node, _, Joined), not arity(Node, 2).
bears(Joined, "noun", whole)        :- modifying(Node, _, Joined), arity(Node, 2).

% Number, gender and person are classes of nouns. A phrase has the class of the entry that carries its innermost
% constant, so determiners and adjectives pass it up: in the(old(plural(owl))), it is that of "owls".
innermost(Node, Node) :- constant(Node), arity(Node, 0), not clause(Node).
innermost(Top, Inner) :- noun(Noun, Top), innermost(Noun, Inner), property(Top).
innermost(Top, Inner) :- noun(Noun, Top), innermost(Noun, Inner), not clause(Top).
bears(Node, "class", entry_of(Noun)) :- attribute("class"), innermost(Node, Noun).
