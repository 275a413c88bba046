%*! A family of four grammars: with and without crossed composition, and with and without type-raising. *%

#include "../../grammar_rules.lp".

{ without(crossing); without(raising) }.

disabled(forward_crossed_composition; backward_crossed_composition) :- without(crossing).
disabled(forward_raising; backward_raising)                         :- without(raising).
