%*! Uniform priors: no category that the default allows is preferred to another. *%

#include "../../grammar_rules.lp".

set(prior(Kind), 1) :- default(prior(Kind), Weight), Weight > 0.
