"""Opening a corpus in whichever format it is."""

import re
from collections.abc import Iterator
from io import StringIO
from itertools import chain
from pathlib import Path

from blicket.corpus.events import LABEL, read_events
from blicket.corpus.native import read_array, read_native
from blicket.corpus.records import Record
from blicket.corpus.spf import MEANING, read_spf, read_spf_types
from blicket.corpus.tagged import read_tagged
from blicket.files import PathLike, reporting, standard_input

#: The first of these keys tells the format.
_KEY = re.compile(r'("data"\s*:)|"(?:utterance|signature)"\s*:')
_ARRAY = re.compile(r"\s*\[\s*\{")
_TYPES = re.compile(r"(?:\s|//.*\n)*+\((?:\s|\()")


def estimate_size(path: PathLike) -> int | None:
    """Roughly how many observations a file holds, for a progress bar. A pipe can be read only once."""
    if not Path(path).is_file():
        return None
    with reporting(path), open(path, "rb") as file:
        return sum(line.count(b'"utterance"') + line.count(b'"lf"') for line in file)


def read_corpus(path: PathLike) -> Iterator[Record]:
    """The records of a file, in order. A fault in one observation is a record too.

    The path - is standard input, in the native format, and each record comes as soon as its line does.
    """
    if str(path) == "-":
        yield from read_native(standard_input(), "standard input")
        return
    with reporting(path), open(path, encoding="utf-8-sig") as file:
        head = ""
        while not _KEY.search(head) and len(head) < 4096 and (line := file.readline()):
            head += line
        if (key := _KEY.search(head)) and key[1]:
            yield from read_tagged(head + file.read(), str(path))
        elif not key and any(map(LABEL.match, head.split("\n"))):
            yield from read_events(chain(StringIO(head), file), str(path))
        elif not key and _TYPES.match(head):
            yield from read_spf_types(chain(StringIO(head), file), str(path))
        elif not key and any(MEANING.fullmatch(line.strip()) for line in head.split("\n")):
            yield from read_spf(chain(StringIO(head), file), str(path))
        elif _ARRAY.match(head):
            yield from read_array(head + file.read(), str(path))
        else:
            yield from read_native(chain(StringIO(head), file), str(path))
