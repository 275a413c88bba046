%*! With (15b) of Steedman and Hockenmaier allowed: a verb may take its subject before its object. *%

#include "../../grammar_rules.lp".

% (S/NP)\NP for SVO, and its mirror image, weigh as much as the rarest of the six orders.
set(prior(subject_first), Weight) :- default(prior(osv), Weight).
