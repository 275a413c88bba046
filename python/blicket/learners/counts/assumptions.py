"""The numbers that the `counts` learner is given. All else is counted, or fitted to its own predictions.

Four more are settings: `multiword`, `empty`, `missing` and `floor`. `docs/learning.md` has all ten in one table.
"""

#: However much has been heard, so much weight again is kept for what has not: a new meaning, wording or link.
OPENNESS = 0.3
#: A word, constant or meaning that was never heard is taken to be one of so many.
VOCABULARY = 200
#: The share of anything that may be a slip. So little is never ruled out, and so little establishes nothing.
NOISE = 0.05
#: So many hearings tell: they outweigh a prior, and their absence counts against what should have had them.
TELLING = 3.0
#: The power to which the evidence against an entry or a reading is raised, so that a weak doubt costs little.
STRICTNESS = 3
#: An entry of weight 1 in a starting lexicon counts as heard so many times.
GIVEN_COUNT = 5
