"""The types of a corpus's constants."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from blicket.errors import InputError
from blicket.logic.names import LemmaMarks
from blicket.logic.types import Function, Type


@dataclass
class Signature:
    #: Types that the corpus declares. Meanings are checked against them.
    declared: dict[str, Type] = field(default_factory=dict)
    #: For a constant and a number of arguments, the result that its notation implies.
    results: dict[tuple[str, int], Type] = field(default_factory=dict)
    #: The same, where its first argument is a λ.
    binders: dict[tuple[str, int], Type] = field(default_factory=dict)
    #: For an atom, the wider atom that it is a kind of. The rules see only the widest.
    supertypes: dict[str, str] = field(default_factory=dict)
    #: For a constant and a number of arguments, the type that it got where it first stood.
    inferred: dict[tuple[str, int], Type] = field(default_factory=dict)
    #: The predicates that scenes have shown, if they are not declared.
    perceived: dict[str, Type] = field(default_factory=dict)
    #: Which argument of a verb is its subject: "first" or "last".
    subject: str = "first"
    #: Where the lemma is, if constants have parts.
    lemmas: LemmaMarks = LemmaMarks()  # noqa: RUF009

    #: It goes up whenever a meaning that was already analysed could be analysed differently.
    revision: int = 0

    def declare(self, types: Mapping[str, Type], subject: str | None) -> None:
        self.revision += bool(types or subject)
        self.subject = subject or self.subject
        for name, kind in types.items():
            if self.declared.setdefault(name, kind) != kind:
                raise InputError(f"{name} is declared as {kind}, but already has the type {self.declared[name]}")

    def place(self, supertypes: Mapping[str, str]) -> None:
        """An atom keeps the place that it was first given."""
        for narrow, wide in supertypes.items():
            if narrow not in self.supertypes:
                if narrow != wide and self.widest(wide) == narrow:
                    raise InputError(f"{narrow} and {wide} are each declared a kind of the other")
                self.supertypes[narrow] = wide
                self.revision += 1

    def widest(self, kind: Type) -> Type:
        if isinstance(kind, Function):
            return Function(self.widest(kind.argument), self.widest(kind.result))
        while self.supertypes.get(kind, kind) != kind:
            kind = self.supertypes[kind]
        return kind

    def type_of(self, name: str) -> Type | None:
        """The declared type of a constant, as the rules see it."""
        kind = self.declared.get(name)
        return self.widest(kind) if kind and self.supertypes else kind
