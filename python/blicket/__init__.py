"""A workbench for CCG language acquisition, with the universal grammar in ASP. See `docs/python.md`."""

# A name is imported when it is first used, so that the command line starts without numpy.
lazy from blicket.api import learn, new
lazy from blicket.corpus.reading import read_corpus
lazy from blicket.errors import BlicketError, InputError, ObservationError, RuleError
lazy from blicket.experiments.catalogue import reproduce
lazy from blicket.explain.exporting import export_lexicon
lazy from blicket.explain.failure import why_not
lazy from blicket.explain.probability import why
lazy from blicket.files import BUNDLED
lazy from blicket.lab.comparison import compare
lazy from blicket.lab.judgements import judge
lazy from blicket.lab.permutations import permutations
lazy from blicket.lab.sweeping import sweep
lazy from blicket.model import Model
lazy from blicket.storage import load, save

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
