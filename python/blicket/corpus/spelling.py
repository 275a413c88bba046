"""The utterances of a corpus, as readers find them between spaces, made into words."""

from collections.abc import Iterable, Iterator

from blicket.corpus.records import Example, Record
from blicket.errors import note
from blicket.lexicon.words import Spelling
from blicket.logic.terms import Apply


def spelled(records: Iterable[Record], spelling: Spelling) -> Iterator[Record]:
    for record in records:
        if isinstance(record, Example):
            words = spelling.words(" ".join(record.observation.words))
            record = record._replace(observation=record.observation._replace(words=words))
        yield record


def doubted(records: Iterable[Record], spelling: Spelling) -> Iterator[Record]:
    """The same records, with a note at the end if their words may not be what they seem."""
    unspaced, spaced, first, letters = 0, 0, None, dict.fromkeys("Iı", False)
    for record in records:
        yield record
        if isinstance(record, Example):
            words, candidates, scene = record.observation
            first = first or record.place
            letters.update({each: True for each in letters if each in "".join(words)})
            if len(words) > 1:
                spaced += 1
            elif scene or all(isinstance(meaning, Apply) for meaning, _ in candidates):
                unspaced += 1
    if first and unspaced > spaced:
        cause = f"the words are not separated: {unspaced} utterances have no space, so each is taken for one word"
        note(f"{cause}; put spaces between the words", first)
    if first and all(letters.values()) and spelling.fold_case and not spelling.language:
        note("a capital I is read as i; if it is the capital of ı here, give the language, as in --language tr", first)
