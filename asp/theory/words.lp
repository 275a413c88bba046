%*! What a word may be, besides the bearer of a piece of meaning. *%

% The most words in one entry.
default(words_per_entry, 64).

% Whether a word may mean nothing and have no category.
default(empty_words, yes).

% Such a word goes with the entry before it, or with the one after it.
default(empty_words_join, previous).
choice(empty_words_join, (previous; next)).

% Whether the word at this end of an utterance is a cue to its mood, as "did" and "what" are.
default(mood(first), yes).
default(mood(last),  no).
