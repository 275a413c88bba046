%*! With markers of case and of the kind of clause. A word that has no constant must then have a category. *%

#include "../../grammar_rules.lp".

set(attribute("case"; "clause"), yes).
set(empty_words, no).
