"""Holding utterances out of a corpus, so that a learner is scored on what it has never heard."""

import zlib
from collections.abc import Iterable, Iterator

from blicket.corpus.records import Example, Record
from blicket.lexicon.entries import Words
from blicket.lexicon.words import Spelling


def _remainder(words: Words) -> int:
    return zlib.crc32(Spelling().fold(" ".join(words)).encode()) % 10


class Holdout:
    """An utterance is held out when the CRC-32 of its lower-cased words leaves `remainder` on division by 10."""

    def __init__(self, remainder: int = 0) -> None:
        self.remainder = remainder
        self._test: dict[Words, Example] = {}

    def training(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records that are not held out, in order."""
        for record in records:
            words = record.observation.words if isinstance(record, Example) else ()
            if isinstance(record, Example) and _remainder(words) == self.remainder:
                self._test.setdefault(words, record)
            else:
                yield record

    @property
    def test(self) -> list[Example]:
        """The first occurrence of each utterance that `training` has held out so far."""
        return list(self._test.values())
