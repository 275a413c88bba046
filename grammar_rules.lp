%*! The universal grammar that blicket learns with.

This file holds the choices. The files that it includes hold the theory, one concern each.
To try another grammar, run `blicket rules init DIR`, edit the copy, and pass it as `--rules`.
A file that includes this one can change any `default(Name, Value)` with `set(Name, Value)`.
*%

#include "asp/machinery/settings.lp".      % default, set and value
#include "asp/theory/combinators.lp".   % how two categories combine, and what that means
#include "asp/theory/raising.lp".       % lexicalised type-raising
#include "asp/theory/normal_form.lp".   % which derivations say the same thing twice
#include "asp/theory/vocabulary.lp".    % the constants that every corpus shares
#include "asp/machinery/meaning.lp".       % the structure of an observed meaning
#include "asp/machinery/pieces.lp".     % the pieces of a meaning that a word may carry
#include "asp/theory/categories.lp".    % the categories that a piece may have
#include "asp/theory/adjuncts.lp".      % conjuncts as modifiers
#include "asp/theory/displacement.lp".  % verb-phrase modifiers and fronted words
#include "asp/theory/restrictions.lp".  % words for forbidding some of those categories
#include "asp/machinery/derivation.lp".    % the steps that learning and parsing ask for
#include "asp/scenes.lp".        % what is true of a scene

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

% The most constants in one entry. The whole utterance with its whole meaning is always an entry too.
default(constants_per_entry, 3).

% The most constants and arguments, together, in one entry.
default(size_per_entry, 5).

% A meaning with more constants than this is analysed in parts: each noun phrase by itself, and each complement
% clause that is itself as large. No entry reaches from one part into another. With 0, meanings stay whole.
default(window, 4).

% Up to this many conjuncts may be said in any order. In a longer conjunction, the first ones stay together.
default(free_conjuncts, 5).

% The most words in one entry.
default(words_per_entry, 64).

% Whether a word may mean nothing.
default(empty_words, yes).
