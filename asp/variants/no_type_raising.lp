%*! No type-raising. *%

#include "../../grammar_rules.lp".

disabled(forward_raising; backward_raising).
