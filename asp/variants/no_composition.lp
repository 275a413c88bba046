%*! No composition, harmonic or crossed. *%

#include "../../grammar_rules.lp".

disabled(Rule) :- composition(Side, Rule).
