"""Which features a language tells apart. It knows no feature: it compares how well counts are explained.

A *choice* is one among forms that could say the same thing, such as "runs" and "run". A feature matters to a choice if
the choice is likelier given the feature than without it. Each comparison is of two marginal likelihoods, so a
distinction must pay for its parameters.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from math import lgamma, log

type Counts[Outcome] = Mapping[Outcome, float]
#: Some variables, each with its value.
type Cell[Variable] = tuple[tuple[Variable, str], ...]
#: Some values, and how each choice has come out with them.
Group = tuple[list[str], dict[Hashable, Counter[Hashable]]]


def likelihood[Outcome: Hashable](counts: Counts[Outcome], prior: Counts[Outcome], known: Counts[Outcome]) -> float:
    """log P(counts | known), under a Dirichlet prior of total weight 1."""
    before = sum(known.values()) + 1
    weights = ((known.get(each, 0.0) + prior[each], count) for each, count in counts.items())
    gains = sum([lgamma(weight + count) - lgamma(weight) for weight, count in weights])
    return gains + lgamma(before) - lgamma(before + sum(counts.values()))


def shares[Outcome: Hashable](counts: Iterable[Counts[Outcome]]) -> dict[Outcome, float]:
    summed: dict[Outcome, float] = defaultdict(float)
    for each in counts:
        for outcome, count in each.items():
            summed[outcome] += count
    total = sum(summed.values())
    return {outcome: count / total for outcome, count in summed.items()}


def classes(profiles: Mapping[str, Mapping[Hashable, Counts[Hashable]]]) -> list[list[str]]:
    """The values of an attribute, grouped by how they make choices come out. The largest group is first.

    Each value in turn, the commonest first, joins the group that explains it best, or founds one.
    """
    choices: dict[Hashable, list[Counts[Hashable]]] = defaultdict(list)
    for profile in profiles.values():
        for choice, counts in profile.items():
            choices[choice].append(counts)
    priors = {choice: shares(counts) for choice, counts in choices.items()}
    groups: list[Group] = []

    def fit(value: str, members: list[str], known: Mapping[Hashable, Counts[Hashable]]) -> float:
        fits = [likelihood(counts, priors[each], known.get(each, {})) for each, counts in profiles[value].items()]
        return sum(fits) + log(len(members) or 1 / len(profiles))

    for value in sorted(profiles, key=lambda each: (-sum(sum(one.values()) for one in profiles[each].values()), each)):
        new: Group = ([], defaultdict(Counter))
        members, known = max([*groups, new], key=lambda group: fit(value, *group))
        groups += [] if members else [new]
        members.append(value)
        for choice, counts in profiles[value].items():
            known[choice].update(counts)
    return sorted((members for members, _ in groups), key=lambda members: -len(members))


def cells[Variable: Hashable, Outcome: Hashable](
    heard: Mapping[tuple[Cell[Variable], Outcome], float],
) -> dict[Cell[Variable], dict[Outcome, float]]:
    """The outcomes of a choice, for each value of the variables that matter to it. These are found one at a time."""
    prior = shares({outcome: count} for (_, outcome), count in heard.items())

    def table(variables: list[Variable]) -> dict[Cell[Variable], dict[Outcome, float]]:
        found: dict[Cell[Variable], dict[Outcome, float]] = defaultdict(lambda: defaultdict(float))
        for (cell, outcome), count in heard.items():
            found[tuple(each for each in cell if each[0] in variables)][outcome] += count
        return found

    def fit(variables: list[Variable]) -> float:
        fits = [likelihood(counts, prior, {}) for counts in table(variables).values()]
        return sum(fits) - len(variables) * log(len(candidates) + 1)

    candidates = list(dict.fromkeys(variable for cell, _ in heard for variable, _ in cell))
    chosen: list[Variable] = []
    while len(prior) > 1 and (best := max([chosen, *([*chosen, each] for each in candidates)], key=fit)) != chosen:
        chosen = best
    return {cell: counts for cell, counts in table(chosen).items() if len(cell) == len(chosen)}
