"""Opening a lexicon in whichever syntax it is."""

from blicket.files import PathLike
from blicket.lexicon.nltk_syntax import read_nltk_lexicon
from blicket.lexicon.notations import read_notation
from blicket.lexicon.spf_syntax import is_spf_lexicon, read_spf_lexicon
from blicket.lexicon.words import Spelling
from blicket.lexicon.written import Written


def read_lexicon(text: str, name: str, spelling: Spelling | None = None, notation: PathLike | None = None) -> Written:
    if is_spf_lexicon(text):
        return read_spf_lexicon(text, name, read_notation("spf", notation), spelling or Spelling())
    return read_nltk_lexicon(text, name, spelling or Spelling())
