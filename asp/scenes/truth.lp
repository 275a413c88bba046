%*! Whether a meaning is true of a scene.

A meaning is true, false, or neither: a description that fits no one entity has nothing to denote, and
whatever contains it has no truth value, negated or not. Values lists the entities that the variables in
scope stand for, nearest first: with(Entity, Values), or nothing.

To add a connective, declare it with connective/1, and say when it is true/3 and false/3.

Reads
    holds(Scene, Fact)    entity(Scene, Entity)
    question(Scene, Meaning)    symbol(Constant)    the meanings to judge, and their constants
Defines
    denotes(Scene, Meaning, Values, Thing)    true(Scene, Meaning, Values)    false(Scene, Meaning, Values)
    verdict(Scene, Meaning, true | false)
*%

#defined question/2.
#defined symbol/1.

% A meaning is judged by judging its parts.
judged(Scene, Meaning, nothing)     :- question(Scene, Meaning).
judged(Scene, Function, Values)     :- judged(Scene, app(Function, _), Values).
judged(Scene, Argument, Values)     :- judged(Scene, app(_, Argument), Values).
judged(Scene, Body, with(X,Values)) :- judged(Scene, lam(Body), Values), entity(Scene, X).
judged(Scene, var(N - 1), Values)   :- judged(Scene, var(N), with(_,Values)), N > 0.

% Properties, relations and nested events denote facts, which hold or do not.
logical(Constant) :- connective(Constant).
logical(Constant) :- has_type(Constant, _).

denotes(Scene, Constant, Values, Constant) :- judged(Scene, Constant, Values), symbol(Constant), not logical(Constant).
denotes(Scene, var(0), with(X,Values), X)  :- judged(Scene, var(0), with(X,Values)).
denotes(Scene, var(N), with(Y,Values), X)  :- judged(Scene, var(N), with(Y,Values)), denotes(Scene, var(N - 1), Values, X).
denotes(Scene, app(F,A), Values, app(G,X)) :-
    judged(Scene, app(F,A), Values), denotes(Scene, F, Values, G), denotes(Scene, A, Values, X).

true(Scene, Meaning, Values)  :- denotes(Scene, Meaning, Values, Fact), holds(Scene, Fact).
false(Scene, Meaning, Values) :- denotes(Scene, Meaning, Values, Fact), not holds(Scene, Fact), not entity(Scene, Fact).

% Negation.
true(Scene, app("not",P), Values)  :- judged(Scene, app("not",P), Values), false(Scene, P, Values).
false(Scene, app("not",P), Values) :- judged(Scene, app("not",P), Values), true(Scene, P, Values).

% Two-place connectives, by their truth tables.
table("and",     1,1,1;  "and",     1,0,0;  "and",     0,1,0;  "and",     0,0,0).
table("or",      1,1,1;  "or",      1,0,1;  "or",      0,1,1;  "or",      0,0,0).
table("implies", 1,1,1;  "implies", 1,0,0;  "implies", 0,1,1;  "implies", 0,0,1).

joins(Scene, Connective, P, Q, Values) :- judged(Scene, app(app(Connective,P),Q), Values), connective(Connective).
operand(Scene, P, Values; Scene, Q, Values) :- joins(Scene, _, P, Q, Values).
bit(Scene, P, Values, 1) :- operand(Scene, P, Values), true(Scene, P, Values).
bit(Scene, P, Values, 0) :- operand(Scene, P, Values), false(Scene, P, Values).

true(Scene, app(app(C,P),Q), Values) :-
    joins(Scene, C, P, Q, Values), bit(Scene, P, Values, A), bit(Scene, Q, Values, B), table(C, A, B, 1).
false(Scene, app(app(C,P),Q), Values) :-
    joins(Scene, C, P, Q, Values), bit(Scene, P, Values, A), bit(Scene, Q, Values, B), table(C, A, B, 0).

% A property is a λ, or a predicate that lacks its last argument. It fits an entity (1) or does not (0).
property(Scene, P, Values) :- judged(Scene, app(Quantifier,P), Values), has_type(Quantifier, _).
property(Scene, Q, Values) :- judged(Scene, app(app(Quantifier,_),Q), Values), has_type(Quantifier, _).

fits(Scene, lam(Body), Values, X, 1) :- property(Scene, lam(Body), Values), true(Scene, Body, with(X,Values)).
fits(Scene, lam(Body), Values, X, 0) :- property(Scene, lam(Body), Values), false(Scene, Body, with(X,Values)).
fits(Scene, P, Values, X, 1) :- property(Scene, P, Values), denotes(Scene, P, Values, F), entity(Scene, X), holds(Scene, app(F,X)).
fits(Scene, P, Values, X, 0) :- property(Scene, P, Values), denotes(Scene, P, Values, F), entity(Scene, X), not holds(Scene, app(F,X)).

% Definite descriptions.
denotes(Scene, app("unique",P), Values, X) :-
    judged(Scene, app("unique",P), Values), fits(Scene, P, Values, X, 1),
    fits(Scene, P, Values, Y, 0) : entity(Scene, Y), Y != X.

% Quantifiers. exists(P) and all(P) range over the scene; exists(P,Q) and all(P,Q) over the entities that are P.
% Each entity is an instance (1) or not (0) of what settles the matter: a witness, or a counterexample.
settles("exists", 1;  "all", 0).

quantified(Scene, app(Q,P), Values, Q)        :- judged(Scene, app(Q,P), Values), settles(Q, _).
quantified(Scene, app(app(Q,R),P), Values, Q) :- judged(Scene, app(app(Q,R),P), Values), settles(Q, _).

instance(Scene, app(Q,P), Values, X, 1 - |Fit - Wanted|) :-
    quantified(Scene, app(Q,P), Values, Q), settles(Q, Wanted), fits(Scene, P, Values, X, Fit).
instance(Scene, app(app(Q,R),P), Values, X, Among * (1 - |Fit - Wanted|)) :-
    quantified(Scene, app(app(Q,R),P), Values, Q), settles(Q, Wanted),
    fits(Scene, R, Values, X, Among), fits(Scene, P, Values, X, Fit).

outcome(Scene, Meaning, Values, Wanted) :-
    quantified(Scene, Meaning, Values, Q), settles(Q, Wanted), instance(Scene, Meaning, Values, _, 1).
outcome(Scene, Meaning, Values, 1 - Wanted) :-
    quantified(Scene, Meaning, Values, Q), settles(Q, Wanted), instance(Scene, Meaning, Values, X, 0) : entity(Scene, X).
true(Scene, Meaning, Values)  :- outcome(Scene, Meaning, Values, 1).
false(Scene, Meaning, Values) :- outcome(Scene, Meaning, Values, 0).

% A noun phrase that is said alone is apt if it refers.
verdict(Scene, Meaning, true)  :- question(Scene, Meaning), true(Scene, Meaning, nothing).
verdict(Scene, Meaning, true)  :- question(Scene, Meaning), denotes(Scene, Meaning, nothing, X), entity(Scene, X).
verdict(Scene, Meaning, false) :- question(Scene, Meaning), false(Scene, Meaning, nothing).
