"""A workbench for CCG language acquisition, with the universal grammar in ASP. See `docs/python.md`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from blicket.api import learn, new
    from blicket.corpus.reading import read_corpus
    from blicket.errors import BlicketError, InputError, ObservationError, RuleError
    from blicket.experiments.catalogue import reproduce
    from blicket.explain.exporting import export_lexicon
    from blicket.explain.failure import why_not
    from blicket.explain.probability import why
    from blicket.files import BUNDLED
    from blicket.lab.comparison import compare
    from blicket.lab.judgements import judge
    from blicket.lab.permutations import permutations
    from blicket.lab.sweeping import sweep
    from blicket.model import Model
    from blicket.storage import load, save

__all__ = [
    "BUNDLED",
    "BlicketError",
    "InputError",
    "Model",
    "ObservationError",
    "RuleError",
    "compare",
    "export_lexicon",
    "judge",
    "learn",
    "load",
    "new",
    "permutations",
    "read_corpus",
    "reproduce",
    "save",
    "sweep",
    "why",
    "why_not",
]

# Names are imported when they are first used, so that the command line starts without numpy.
_MODULES = (
    *("errors", "files", "corpus.reading", "model", "api", "storage"),
    *("explain.exporting", "explain.failure", "explain.probability"),
    *("lab.judgements", "lab.permutations", "lab.comparison", "lab.sweeping", "experiments.catalogue"),
)


def __getattr__(name: str) -> Any:
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"blicket.{module}"), name, None):
            return found
    raise AttributeError(f"module 'blicket' has no attribute {name!r}")
