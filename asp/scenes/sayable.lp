%*! The bounded, well-typed meanings that a learner considers for a scene. truth.lp says which are true.

The bounds are those of a cooperative speaker, who says no more than is needed to pick something out.

Reads
    heard(Scene, Words)      the number of words in the utterance
    holds(Scene, Fact)    entity(Scene, Entity)    typed(Constant, Type)
    name(Constant)           an entity that the signature declares
    undeclared               the corpus has no signature
    value(constants_per_entry, _)    value(chance(Kind), Weight)
Defines
    refers(Scene, Meaning, Entity)
    proposed(Scene, Meaning, Kind)    add to this to have a connective of your own learned
    sayable(Scene, Meaning, Kind, Weight, true | false)
*%

#defined heard/2.
#defined name/1.
#defined undeclared/0.

% How often a speaker says each kind of thing. Within a kind, the true meanings share this weight, so
% a meaning is the less likely the more true alternatives it has. A weight of 0 leaves a kind out.
default(chance(reference),    20).
default(chance(assertion),   100).
default(chance(denial),       60).
default(chance(property),     10).
default(chance(lack),          5).
default(chance(quantified),    5).
default(chance(coordination),  2).

% Entities are picked out by name, by one property, or by two where neither is enough. The label of an
% entity is a name if the signature declares it, or there is no signature, or nothing else is known of it.
has(Scene, P, X)   :- heard(Scene, _), holds(Scene, app(P,X)), typed(P, fun("e","t")).
several(Scene, P)  :- has(Scene, P, X), has(Scene, P, Y), X < Y.

refers(Scene, X, X) :- heard(Scene, _), entity(Scene, X), name(X).
refers(Scene, X, X) :- heard(Scene, _), entity(Scene, X), undeclared.
refers(Scene, X, X) :- heard(Scene, _), entity(Scene, X), not has(Scene, _, X).
refers(Scene, app("unique",P), X) :- has(Scene, P, X), not several(Scene, P).
refers(Scene, app("unique",lam(app(app("and",app(P,var(0))),app(Q,var(0))))), X) :-
    has(Scene, P, X), has(Scene, Q, X), P < Q, several(Scene, P), several(Scene, Q),
    #false : has(Scene, P, Y), has(Scene, Q, Y), Y != X.

% What could have held: as many constants as one verb can carry, about one or two different entities.
%    conceived(Scene, Fact, Type, Constants, Who)
conceived(Scene, P, fun(A,B), 1, nobody) :- heard(Scene, _), typed(P, fun(A,B)), not logical(P), not reading(P).
filling(Scene, X, "e", 0, one(X))        :- refers(Scene, _, X).
filling(Scene, C, Type, 1, nobody)       :- heard(Scene, _), typed(C, Type), Type != "e", not predicate(C).
filling(Scene, Fact, Wide, Size, Who)    :- conceived(Scene, Fact, Type, Size, Who), clausal(Type), widens(Type, Wide),
                                            typed(_, fun(_,fun(Wide,_)); _, fun(Wide,_)).
predicate(C) :- typed(C, fun(_,_)).
widens(Type, Type)   :- clausal(Type).
widens(Narrow, Wide) :- subtype(Narrow, Wide).

conceived(Scene, app(F,A), Result, Size + More, Who) :-
    conceived(Scene, F, fun(Type,Result), Size, nobody), filling(Scene, A, Type, More, Who),
    value(constants_per_entry, Most), Size + More <= Most.
conceived(Scene, app(F,A), Result, Size + More, Who) :-
    conceived(Scene, F, fun(Type,Result), Size, Who), filling(Scene, A, Type, More, nobody),
    value(constants_per_entry, Most), Size + More <= Most.
conceived(Scene, app(F,A), Result, Size + More, two) :-
    conceived(Scene, F, fun(Type,Result), Size, one(X)), filling(Scene, A, Type, More, one(Y)), X != Y,
    value(constants_per_entry, Most), Size + More <= Most.

matter(Scene, Fact) :- conceived(Scene, Fact, Type, _, _), clausal(Type).
matter(Scene, Fact) :- heard(Scene, _), holds(Scene, Fact).

% A fact is put into words by referring to each of its entities.
%    puts(Scene, Meaning, Fact, References)
worded(Scene, Fact) :- matter(Scene, Fact).
worded(Scene, F)    :- worded(Scene, app(F,_)).
worded(Scene, A)    :- worded(Scene, app(_,A)).

puts(Scene, Meaning, X, 1) :- refers(Scene, Meaning, X).
puts(Scene, C, C, 0)       :- worded(Scene, C), typed(C, Type), Type != "e".
puts(Scene, app(M,N), app(F,A), I + J) :-
    worded(Scene, app(F,A)), puts(Scene, M, F, I), puts(Scene, N, A, J), N != app("unique",M).

statement(Scene, Meaning, Fact, Count) :-
    matter(Scene, Fact), puts(Scene, Meaning, Fact, Count), heard(Scene, Words), Count <= Words.

proposed(Scene, Meaning, reference)         :- refers(Scene, Meaning, _).
proposed(Scene, Meaning, assertion)         :- statement(Scene, Meaning, Fact, _), not trait(Fact).
proposed(Scene, app("not",Meaning), denial) :- statement(Scene, Meaning, Fact, _), not trait(Fact).

% A lasting property is true too often to be worth saying, so it is a kind of its own.
trait(app(P,X)) :- matter(_, app(P,X)), typed(P, fun("e","t")).
proposed(Scene, Meaning, property)        :- statement(Scene, Meaning, Fact, _), trait(Fact).
proposed(Scene, app("not",Meaning), lack) :- statement(Scene, Meaning, Fact, _), trait(Fact).

% Two events are joined if there is a word for each verb, each reference and the conjunction.
event(Scene, Meaning, Fact, Count) :- statement(Scene, Meaning, Fact, Count), holds(Scene, Fact), not trait(Fact).
proposed(Scene, app(app("and",M),N), coordination) :-
    event(Scene, M, F, I), event(Scene, N, G, J), F < G, heard(Scene, Words), I + J + 3 <= Words.

% One entity of a fact may be quantified over, by a property that it shares with another.
%    opens(Scene, Meaning, Fact, Entity)
opens(Scene, var(0), X, X)           :- has(Scene, P, X), several(Scene, P).
opens(Scene, app(M,N), app(F,A), X)  :- mentioned(Scene, app(F,A)), opens(Scene, M, F, X), puts(Scene, N, A, _).
opens(Scene, app(M,N), app(F,A), X)  :- mentioned(Scene, app(F,A)), puts(Scene, M, F, _), opens(Scene, N, A, X).
among(Scene, P, lam(Body), X) :-
    holds(Scene, Fact), opens(Scene, Body, Fact, X), has(Scene, P, X), several(Scene, P), Body != app(P,var(0)).

% "Some" is for an entity that cannot be picked out, and "all" for what holds of more than one.
proposed(Scene, app(app("exists",P),Q), quantified) :- among(Scene, P, Q, X), not refers(Scene, _, X).
proposed(Scene, app(app("all",P),Q), quantified)    :- among(Scene, P, Q, X), among(Scene, P, Q, Y), X < Y.

question(Scene, Meaning) :- proposed(Scene, Meaning, Kind), value(chance(Kind), Weight), Weight > 0.
symbol(Constant)         :- heard(_, _), typed(Constant, _).

sayable(Scene, Meaning, Kind, Weight, Verdict) :-
    proposed(Scene, Meaning, Kind), value(chance(Kind), Weight), verdict(Scene, Meaning, Verdict), Weight > 0.
