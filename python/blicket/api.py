"""Making a model."""

import warnings
from typing import Any

from blicket.files import PathLike, lines_of, pieces_of
from blicket.grammar.grammar import Grammar
from blicket.learners.settings import Settings
from blicket.lexicon.reading import read_lexicon
from blicket.model import Corpus, Model
from blicket.solver.rules import Rules


def new(
    *, rules: PathLike | None = None, lexicon: PathLike | None = None, notation: PathLike | None = None, **settings: Any
) -> Model:
    """A model that has heard nothing. `lexicon` is a file of entries to start from, in `notation` if SPF's."""
    chosen = Settings().changed(**settings)
    given = None
    if lexicon is not None:
        given = read_lexicon("".join(lines_of(pieces_of(lexicon))), str(lexicon), chosen.spelling, notation)
    return Model(chosen, None if rules is None else Grammar(Rules.read(rules)), given)


def learn(*corpora: Corpus, **options: Any) -> Model:
    """A new model that has heard some corpora. Observations that it could not use are reported as warnings."""
    model = new(**options)
    model.learn(*corpora, on_skip=lambda error: warnings.warn(f"{error} (skipped)", stacklevel=4))
    return model
