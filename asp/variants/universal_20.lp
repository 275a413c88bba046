%*! Greenberg's Universal 20, after Cinque (2005) and Abels and Neeleman (2012).

A demonstrative, a numeral and an adjective combine with the noun from the inside out, on either side. Besides,
a part that holds the noun may move, and only leftwards. That gives the 14 attested orders of the 24.
*%

#include "../../grammar_rules.lp".

% X/Y  Y\Z  =>  X\Z lets Z, which holds the noun, stand to the left of X. So nominals are no islands to that rule.
set(island("N"; "NP"), no).

% Its mirror image would move the noun to the right. Whatever yields no clause counts as part of a noun phrase.
verbal(Name)        :- primitive(Type, Name), clausal(Type).
of_a_noun(Category) :- yields(Category, Name), not verbal(Name).
blocked(Rule, Left, Right) :-
    combine(Rule, Left, Right, _), of_a_noun(Left),
    Rule = (backward_crossed_composition; backward_crossed_substitution).

% Modifiers that have composed are a constituent, and the learner must see the noun phrase with them.
constituent(Result) :- made(Result), of_a_noun(Result).
