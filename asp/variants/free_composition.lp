%*! Application with harmonic and crossed composition, unrestricted: it derives the separable permutations. *%

#include "../../grammar_rules.lp".

disabled(Rule) :- combinator(Rule, _, _), not chain(_, Rule).
set(island(Name), no) :- default(island(Name), _).
