"""The state of a shell: a model and a scene, with the means to undo a change and to follow the rule files."""

import json
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from blicket.corpus.records import Scene
from blicket.errors import BlicketError, InputError
from blicket.grammar.grammar import Grammar
from blicket.model import Model
from blicket.solver.rules import DEFAULT_RULES, RuleFile, Rules, suggestion
from blicket.storage import dump, restore

#: So many changes can be undone.
UNDONE = 50

#: For each combinator that the user has switched, whether it is on.
Switches = dict[str, bool]


class Snapshot(NamedTuple):
    #: The change that followed it.
    change: str
    model: str
    switches: Switches


class Session:
    def __init__(self, model: Model, rules: Path | None = None) -> None:
        """It follows the file `rules`, or the project's if the model has the same rules as the project."""
        self.model = model
        self.scene: Scene | None = None
        #: The last sentence, which a command takes if it is given none.
        self.sentence = ""
        self.switches: Switches = {}
        self._history: deque[Snapshot] = deque(maxlen=UNDONE)
        self._rules = model.grammar.rules
        self._watched = rules or (DEFAULT_RULES if self._rules.same_as(Rules.read()) else None)
        self._seen: Rules | str | None = Rules.read(self._watched) if self._watched else None

    @contextmanager
    def changing(self, change: str) -> Iterator[None]:
        """A change that `undo` can take back. One that fails or is interrupted leaves no trace."""
        before = Snapshot(change, json.dumps(dump(self.model)), self.switches)
        try:
            yield
        except BaseException:
            self._return_to(before)
            raise
        self._history.append(before)

    def undo(self) -> str:
        if not self._history:
            raise InputError("there is nothing to undo")
        self._return_to(self._history[-1])
        return self._history.pop().change

    def switch(self, name: str, on: bool) -> None:
        names = self.model.grammar.declared.combinators
        if name not in names:
            raise InputError(f"{name or 'that'} names no combinator{suggestion(name, names)}")
        switches = {**self.switches, name: on}
        grammar = Grammar(_switched(self._rules, switches))
        if on and name in grammar.declared.disabled:
            raise InputError(f"a rule derives that {name} is disabled; edit the rule file to switch it on")
        with self.changing(f"switching {name} {'on' if on else 'off'}"):
            self._adopt(grammar)
            self.switches = switches

    def reload(self) -> bool:
        """Take up the rule files if they were saved since the last call. A fault is raised once, and not taken up."""
        if self._watched is None:
            return False
        seen = self._seen
        try:
            self._seen = rules = Rules.read(self._watched)
        except BlicketError as error:
            self._seen = str(error)
            if self._seen == seen:
                return False
            raise
        if rules == seen:
            return False
        self._adopt(Grammar(_switched(rules, self.switches)))
        self._rules = rules
        return True

    def _adopt(self, grammar: Grammar) -> None:
        grammar.probe()
        self.model = restore(json.loads(json.dumps(dump(self.model))), grammar)

    def _return_to(self, snapshot: Snapshot) -> None:
        same = snapshot.switches == self.switches
        grammar = self.model.grammar if same else Grammar(_switched(self._rules, snapshot.switches))
        self.model, self.switches = restore(json.loads(snapshot.model), grammar), snapshot.switches


def _switched(rules: Rules, switches: Switches) -> Rules:
    """The rules without the facts that disable what is on, and with one for each combinator that is off."""
    files = list(rules.files)
    for name in (name for name, on in switches.items() if on):
        files = [_without(file, name) for file in files]
    off = "".join(f"disabled({name}).\n" for name, on in switches.items() if not on)
    return Rules((*files, RuleFile("switches.lp", off)) if off else tuple(files))


def _without(file: RuleFile, name: str) -> RuleFile:
    """A fact may pool several names, as in `disabled(a; b).`"""
    text, fact = file.text, f"disabled({name})"
    for each in reversed(file.statements()):
        facts = [atom.text for atom in each.heads]
        if each.kind == "rule" and fact in facts and ":-" not in each.text:
            others = " ".join(f"{other}." for other in facts if other != fact)
            text = text[: each.start] + others + "\n" * text.count("\n", each.start, each.end) + text[each.end :]
    return file._replace(text=text)
