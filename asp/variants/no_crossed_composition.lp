%*! No crossed composition. *%

#include "../../grammar_rules.lp".

disabled(forward_crossed_composition; backward_crossed_composition).
