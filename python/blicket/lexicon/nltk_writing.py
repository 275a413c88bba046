"""Writing a lexicon that NLTK reads. An entry that it could not read is a comment to it, with the reason."""

import re
from collections.abc import Container, Iterator, Sequence

from blicket.lexicon.entries import Entry
from blicket.lexicon.nltk_syntax import LANGUAGE, OURS, START
from blicket.logic.categories import Category, Functor, Primitive, arity
from blicket.logic.formulas import KEYWORDS, OPERATORS, VARIABLE
from blicket.logic.names import escape_controls, in_quotes, show_name
from blicket.logic.notation import show_meaning, variable_of
from blicket.logic.terms import Apply, Lambda, Term, canonical, constants, expand, role_of

_PREFIX, _INFIX, _QUANTIFIERS = (
    {row["constant"]: row["spellings"][0] for row in OPERATORS[kind] if "under" not in row}
    for kind in ("prefix", "infix", "quantifiers")
)
#: What NLTK or blicket would take for something else than a word.
_NO_WORD = re.compile(r'["#]|::|:-|[-=]>|[-=]$')
_CATEGORY = re.compile(r"(?:[A-Za-z]+(?:\[[A-Za-z,]+\])?|[()]|[/\\][.,]?)++")


class _BeyondError(Exception):
    """What NLTK lacks."""


def write_lexicon(
    entries: Sequence[tuple[Entry, float]],
    starts: Sequence[Category],
    conjunctions: Container[str] = (),
    language: str = "",
) -> str:
    """The text that reads back as these weighted entries, and these categories of a whole utterance."""
    categories = [*starts, *(entry.category for entry, _ in entries)]
    primitives = list(dict.fromkeys(name for category in categories for name in _primitives(category)))
    lines = [f":- {', '.join(primitives)}", *[f"{LANGUAGE} {language}"] * bool(language)]
    if list(map(str, starts)) != primitives[:1]:
        lines += [f"{START} {start}" for start in starts]
    for entry, weight in entries:
        weighs = f" <{weight:.12g}>" if weight != 1 else ""
        try:
            lines.append(_for_nltk(entry, conjunctions) + weighs)
        except _BeyondError as lack:
            lines.append(f"{OURS} {show_entry(entry)}{weighs}  # NLTK {lack}")
    return "\n".join(lines) + "\n"


def show_entry(entry: Entry) -> str:
    words = " ".join(entry.words)
    return f"{words if _is_bare(words) else in_quotes(words)} => {entry.category} {{{show_meaning(entry.meaning)}}}"


def _is_bare(words: str) -> bool:
    return not _NO_WORD.search(words) and escape_controls(words) == words


def _for_nltk(entry: Entry, conjunctions: Container[str]) -> str:
    (word, *others), category, meaning = entry
    if others or not _is_bare(word):
        raise _BeyondError("has no entries of several words" if others else "cannot spell this word")
    if not _CATEGORY.fullmatch(str(category)):
        raise _BeyondError("has only plain letters in categories and features, and no slash marked *")
    # A constant that NLTK cannot apply may stand alone, and an operator that cannot stand alone may be applied.
    for form in (meaning, canonical(meaning, conjunctions), expand(meaning, arity(category))):
        try:
            return f"{word} => {category} {{{_formula(form, (), constants(form), conjunctions)}}}"
        except _BeyondError as error:
            lack = error
    raise lack


def _formula(term: Term, scope: tuple[str, ...], taken: list[str], conjunctions: Container[str]) -> str:
    def bound(function: Lambda) -> str:
        name = variable_of(function, [*taken, *scope])
        body = _formula(function.body, (name, *scope), taken, conjunctions)
        return f"{name} {body[1:]}" if function is term and isinstance(function.body, Lambda) else f"{name}.{body}"

    def operand(part: Term) -> str:
        text = _formula(part, scope, taken, conjunctions)
        return (
            f"({text})" if isinstance(part, Lambda) or (isinstance(part, Apply) and part.head in _QUANTIFIERS) else text
        )

    match term:
        case int():
            return scope[term]
        case str() if term in KEYWORDS:
            raise _BeyondError(f"reads {term} only as its own operator")
        case str() if show_name(term) != term:
            raise _BeyondError("has no quoted names")
        case str():
            return term
        case Apply() if role_of(term):
            raise _BeyondError("has no roles")
        case Lambda():
            return f"\\{bound(term)}"
        case Apply(str(head), (only,)) if head in _PREFIX:
            return f"{_PREFIX[head]}{operand(only)}"
        case Apply(str(head), (Lambda() as function,)) if head in _QUANTIFIERS:
            return f"{_QUANTIFIERS[head]} {bound(function)}"
        case Apply(str(head), (_, _, *more) as parts) if head in _INFIX and (not more or head in conjunctions):
            return f"({f' {_INFIX[head]} '.join(map(operand, parts))})"
        case Apply(str(head)) if VARIABLE.fullmatch(head) and head.islower():
            raise _BeyondError(f"takes {head} for a variable, which can have no argument")
    function_text, *arguments = (_formula(each, scope, taken, conjunctions) for each in (term.head, *term.arguments))
    return f"{function_text}({','.join(arguments)})"


def _primitives(category: Category) -> Iterator[str]:
    if isinstance(category, Functor):
        yield from _primitives(category.result)
        yield from _primitives(category.argument)
    elif isinstance(category, Primitive):
        yield category.name
