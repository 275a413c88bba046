%*! Head-initial only: a word precedes its arguments, so clauses are VSO or VOS. *%

#include "../../grammar_rules.lp".

% A determiner or an adjective is no head, and may stand on either side of its noun.
unlicensed(Piece, Category) :- offered(Piece, Category, _), seeks(Category, left, _), not adnominal(Category).

% No phrase is displaced, or it could reach the other side of its head after all.
set(prior(fronted; topic), 0).
