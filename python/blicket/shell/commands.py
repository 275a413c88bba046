"""The commands of the shell. Each takes the rest of its line, and its docstring is its help."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from blicket.errors import InputError
from blicket.explain import derivations, exporting, failure, probability, queries, truth
from blicket.lexicon.nltk_syntax import read_weighted
from blicket.logic.categories import bare
from blicket.logic.notation import read_category, show_meaning
from blicket.logic.terms import constants
from blicket.saving import write_atomically
from blicket.shell.replies import Message, changes, weights_of
from blicket.shell.session import Session
from blicket.solver.rules import suggestion
from blicket.storage import save
from blicket.views.results import Entries
from blicket.views.text import table


class Reply(Protocol):
    def json(self) -> dict[str, Any]: ...


Command = Callable[[Session, str], Reply]
COMMANDS: dict[str, Command] = {}


def execute(session: Session, line: str) -> Reply:
    """A line is a command if it begins with a colon, and otherwise a sentence."""
    if not line.startswith(":"):
        return _parse(session, line)
    name, *rest = line.split(maxsplit=1)
    if name not in COMMANDS:
        raise InputError(f"there is no command {name}{suggestion(name, COMMANDS) or '; try :help'}")
    return COMMANDS[name](session, "".join(rest))


def usage(name: str) -> tuple[str, str]:
    """A command with its arguments, and what it does."""
    arguments, _, purpose = (COMMANDS[name].__doc__ or "").rpartition(" -- ")
    return f"{name} {arguments}".strip(), purpose


def _command(name: str) -> Callable[[Command], Command]:
    return lambda command: COMMANDS.setdefault(name, command)


def _sentence(session: Session, text: str) -> str:
    session.sentence = text.strip() or session.sentence
    if not session.sentence:
        raise InputError("type a sentence first")
    return session.sentence


def _parse(session: Session, text: str, exhaustive: bool = False) -> Reply:
    parsed = session.model.parse(_sentence(session, text), exhaustive=exhaustive)
    return (
        truth.judge(session.model, parsed, session.scene) if parsed.readings and session.scene is not None else parsed
    )


def _account(session: Session, text: str, exact: bool) -> Reply:
    number = text.isdecimal() and len(text) < 9
    sentence = _sentence(session, "" if number else text)
    return probability.why(session.model, sentence, int(text) if number else 1, exact=exact)


def _edit(session: Session, change: str, action: Callable[[], object]) -> Reply:
    before = weights_of(session.model)
    with session.changing(change):
        action()
    return changes(before, weights_of(session.model))


@_command(":all")
def _all(session: Session, text: str) -> Reply:
    """[SENTENCE] -- every reading, however unlikely"""
    return _parse(session, text, exhaustive=True)


@_command(":derive")
def _derive(session: Session, text: str) -> Reply:
    """[SENTENCE] -- one derivation for each meaning"""
    return derivations.derivations(session.model, _sentence(session, text))


@_command(":every")
def _every(session: Session, text: str) -> Reply:
    """[SENTENCE] -- every derivation"""
    return derivations.derivations(session.model, _sentence(session, text), every=True)


@_command(":why")
def _why(session: Session, text: str) -> Reply:
    """[N | SENTENCE] -- the factors of a reading's probability"""
    return _account(session, text, exact=False)


@_command(":exact")
def _exact(session: Session, text: str) -> Reply:
    """[N | SENTENCE] -- the same in fractions, and as a formula"""
    return _account(session, text, exact=True)


@_command(":why-not")
def _why_not(session: Session, text: str) -> Reply:
    """[SENTENCE] -- why it has no parse, or is false"""
    return failure.why_not(session.model, _sentence(session, text), session.scene)


@_command(":ask")
def _ask(session: Session, text: str) -> Reply:
    """QUERY -- an ASP query of the last sentence's chart"""
    return queries.ask(session.model, _sentence(session, ""), text)


@_command(":score")
def _score(session: Session, text: str) -> Reply:
    """SENTENCE -- the logarithm of its probability"""
    return session.model.score(text)


@_command(":say")
def _say(session: Session, text: str) -> Reply:
    """MEANING -- the ways to say it"""
    return session.model.say(text)


@_command(":scene")
def _scene(session: Session, text: str) -> Reply:
    """[FACT; ... | none] -- show, set or drop the scene"""
    if text:
        session.scene = None if text == "none" else truth.read_facts(text)
    return Message("no scene" if session.scene is None else f"scene: {'; '.join(map(show_meaning, session.scene))}")


@_command(":choose")
def _choose(session: Session, text: str) -> Reply:
    """SENTENCE | SCENE | SCENE -- a forced choice between scenes"""
    sentence, *scenes = text.split("|")
    return session.model.choose(sentence, [list(map(show_meaning, truth.read_facts(each))) for each in scenes])


@_command(":teach")
def _teach(session: Session, text: str) -> Reply:
    """SENTENCE [= MEANING; ...] -- learn from meanings, or from the scene"""
    sentence, _, rest = text.partition("=")
    meanings = [each for each in rest.split(";") if each.strip()]
    if not meanings and session.scene is None:
        raise InputError("give a meaning after =, or set a :scene first")
    scene = None if meanings else list(map(show_meaning, session.scene or ()))
    return _edit(session, f"teaching {sentence.strip()}", lambda: session.model.observe(sentence, meanings, scene))


@_command(":add")
def _add(session: Session, text: str) -> Reply:
    """WORDS => CATEGORY {MEANING} -- add an entry"""
    entry, weight = read_weighted(text, session.model.spelling)
    return _edit(session, f"adding {text}", lambda: session.model.add_entry(entry, weight))


@_command(":start")
def _start(session: Session, text: str) -> Reply:
    """[CATEGORY; ...] -- the categories of a whole utterance"""
    if text and session.model.learner:
        raise InputError("a model that has learned something finds these categories for itself")
    if text:
        with session.changing(f"starting from {text}"):
            session.model.given.starts = tuple(map(read_category, text.split(";")))
    return Message(f"an utterance is: {'; '.join(map(str, session.model.lexicon.roots())) or 'nothing yet'}")


@_command(":remove")
def _remove(session: Session, text: str) -> Reply:
    """WORDS [=> CATEGORY [{MEANING}]] -- remove the entries that match"""
    model, (words, arrow, _) = session.model, text.partition("=>")
    entries = list(dict.fromkeys(row.entry for row in model.entries(words).rows))
    if arrow:
        wanted, _ = read_weighted(text, session.model.spelling)
        entries = [each for each in entries if each.category == wanted.category]
        entries = [each for each in entries if "{" not in text or model.same(each.meaning, wanted.meaning)]
    if not entries:
        raise InputError("the lexicon has no such entry")
    return _edit(session, f"removing {text}", lambda: list(map(model.remove_entry, entries)))


@_command(":undo")
def _undo(session: Session, text: str) -> Reply:
    """take back the last change to entries or rules"""
    return Message(f"undid {session.undo()}")


@_command(":word")
def _word(session: Session, text: str) -> Reply:
    """[WORDS] -- their entries, or the whole lexicon"""
    return session.model.entries(text or None)


@_command(":category")
def _category(session: Session, text: str) -> Reply:
    """CATEGORY -- its entries, with any features if it has none"""
    wanted, rows = read_category(text), session.model.entries().rows
    return Entries(tuple(row for row in rows if wanted in (row.entry.category, bare(row.entry.category))))


@_command(":predicate")
def _predicate(session: Session, text: str) -> Reply:
    """NAME -- the entries whose meaning has it"""
    return Entries(tuple(row for row in session.model.entries().rows if text in constants(row.entry.meaning)))


@_command(":rules")
def _rules(session: Session, text: str) -> Reply:
    """the combinators, and which are on"""
    declared = session.model.grammar.declared
    rows = [
        (name, each.symbol, "off" if name in declared.disabled else "on") for name, each in declared.combinators.items()
    ]
    return Message(table(("combinator", "symbol", "state"), rows))


@_command(":off")
def _off(session: Session, text: str) -> Reply:
    """COMBINATOR -- switch it off"""
    session.switch(text, on=False)
    return Message(f"{text} is off")


@_command(":on")
def _on(session: Session, text: str) -> Reply:
    """COMBINATOR -- switch it on"""
    session.switch(text, on=True)
    return Message(f"{text} is on")


@_command(":export")
def _export(session: Session, text: str) -> Reply:
    """FILE -- derivations (.txt .json .html .tex), lexicon (.ccg)"""

    def found() -> derivations.Derivations:
        return derivations.derivations(session.model, _sentence(session, ""))

    writers: dict[str, Callable[[], object]] = {
        ".txt": found,
        ".json": lambda: json.dumps(found().json()),
        ".html": lambda: found().html(),
        ".tex": lambda: found().latex(),
        ".ccg": lambda: exporting.export_lexicon(session.model),
    }
    path = _new_file(text)
    if path.suffix not in writers:
        raise InputError(f"the file's name must end in one of {' '.join(writers)}")
    write_atomically(path, f"{writers[path.suffix]()}\n")
    return Message(f"wrote {path}")


@_command(":save")
def _save(session: Session, text: str) -> Reply:
    """FILE -- save the model as it stands"""
    save(session.model, path := _new_file(text), force=True)
    return Message(f"wrote {path}")


def _new_file(text: str) -> Path:
    path = Path(text.removesuffix("!").strip()).expanduser()
    if not path.name:
        raise InputError("name a file")
    if path.exists() and not text.endswith("!"):
        raise InputError(f"{path} exists; end the line with ! to replace it")
    return path


@_command(":help")
def _help(session: Session, text: str) -> Reply:
    """this list"""
    return Message(table(("SENTENCE", "its readings, and the best derivation"), map(usage, COMMANDS), widest=26))


@_command(":quit")
def _quit(session: Session, text: str) -> Reply:
    """leave, as Ctrl-D does"""
    raise EOFError
