%*! The universal grammar that blicket learns with.

This file holds the choices. The files that it includes hold the theory, one concern each.
To try another grammar, run `blicket rules init DIR`, edit the copy, and pass it as `--rules`.
A file that includes this one can change any `default(Name, Value)` with `set(Name, Value)`.
*%

#include "asp/theory/combinators.lp".    % how two categories combine, and what that means
#include "asp/theory/raising.lp".        % unary rules, and type-raising
#include "asp/theory/extraction.lp".     % extracting an argument that is not at the edge
#include "asp/theory/islands.lp".        % what nothing crosses into or out of
#include "asp/theory/modes.lp".          % which rules a language lets a word use
#include "asp/theory/coordination.lp".   % what a coordinator does
#include "asp/theory/features.lp".       % how features match and percolate, and where they come from
#include "asp/theory/history.lp".        % constraints that see how a phrase was built
#include "asp/theory/normal_form.lp".    % which derivations say the same thing twice
#include "asp/theory/vocabulary.lp".     % the constants that every corpus shares
#include "asp/theory/words.lp".          % phrases, empty words and cues to mood
#include "asp/theory/categories.lp".     % the categories that a piece of meaning may have
#include "asp/theory/adjuncts.lp".       % conjuncts as modifiers
#include "asp/theory/displacement.lp".   % verb-phrase modifiers and fronted words
#include "asp/theory/markers.lp".        % words that only carry a feature
#include "asp/theory/constituents.lp".   % which phrases a learner considers
#include "asp/theory/restrictions.lp".   % words for forbidding some categories
#include "asp/scenes.lp".                % what is true of a scene

% The solver's machinery, which makes no linguistic decision.
#include "asp/machinery/settings.lp".
#include "asp/machinery/meaning.lp".
#include "asp/machinery/pieces.lp".
#include "asp/machinery/steps.lp".
#include "asp/machinery/learning.lp".
#include "asp/machinery/parsing.lp".

% To switch a combinator off, name it:
%
%   disabled(forward_crossed_composition).

% The prior weights of the transitive categories in (16) of Steedman and Hockenmaier.
% They are the numbers of languages with each order in chapter 81 of WALS (Dryer).
default(prior(sov), 564).
default(prior(svo), 488).
default(prior(vso),  95).
default(prior(vos),  25).
default(prior(ovs),  11).
default(prior(osv),   4).

% Their (15b), which takes the subject before the object in SVO order, and its mirror image.
% A weight of 0 leaves a category out.
default(prior(subject_first), 0).

% The prior weights of all other categories. A piece of meaning divides its probability among its
% categories in proportion to these weights.
default(prior(plain),    200).
default(prior(modifier), 100).
default(prior(fronted),   20).

% Fronting that carries no operator. If it weighed more, an OSV language would be learned as SVO with
% every object fronted.
default(prior(topic), 1).

% The prior weight of a category that only the starting lexicon has.
default(written_prior, 20).

% The most constants in one entry. The whole utterance with its whole meaning is always an entry too.
default(constants_per_entry, 3).

% The most constants and arguments, together, in one entry.
default(size_per_entry, 5).
