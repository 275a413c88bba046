%*! No multi-word entries. *%

#include "../../grammar_rules.lp".

set(words_per_entry, 1).
