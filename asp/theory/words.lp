%*! What a word may be, besides the bearer of a piece of meaning. *%

% The most words in one entry.
default(words_per_entry, 80).

% Whether a word may mean nothing and have no category.
default(empty_words, yes).

% Such a word goes with the entry before it, or with the one after it.
default(empty_words_join, previous).
choice(empty_words_join, (previous; next)).

% A lexical affix joins its stem in the lexicon, and the syntax sees one word. A syntactic affix is an entry of its
% own, with a category, as in  -s := N\N : plural.  It may then apply to a whole phrase.
default(affixes, lexical).
choice(affixes, (lexical; syntactic)).

% Whether the word at this end of an utterance is a cue to its mood, as "did" and "what" are.
default(mood(first), yes).
default(mood(last),  no).
