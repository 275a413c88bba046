%*! Application only: the categorial grammar of Ajdukiewicz and Bar-Hillel. *%

#include "../../grammar_rules.lp".

disabled(Rule) :- combinator(Rule, _, _), Rule != forward_application, Rule != backward_application.
