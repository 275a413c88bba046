"""Opening a lexicon in whichever syntax it is."""

from blicket.lexicon.nltk_syntax import read_nltk_lexicon
from blicket.lexicon.spf_syntax import is_spf_lexicon, read_spf_lexicon
from blicket.lexicon.written import Written


def read_lexicon(text: str, name: str) -> Written:
    return (read_spf_lexicon if is_spf_lexicon(text) else read_nltk_lexicon)(text, name)
