"""The prompt, with history and completion."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from blicket.logic.terms import constants
from blicket.shell.commands import COMMANDS, usage
from blicket.shell.session import Session
from blicket.views.text import printable

HISTORY = "~/.blicket_history"


class Completions(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        begun = document.get_word_before_cursor(WORD=True)
        command, space, _ = document.text_before_cursor.lstrip().partition(" ")
        if command.startswith(":") and not space:
            offers = {name: usage(name)[1] for name in COMMANDS}
        else:
            offers = dict.fromkeys(sorted(self._names(command)), "")
        for name, purpose in offers.items():
            if name.startswith(begun):
                yield Completion(name, -len(begun), printable(name), purpose)

    def _names(self, command: str) -> set[str]:
        model = self._session.model
        if command in (":on", ":off"):
            return set(model.grammar.declared.combinators)
        entries = [row.entry for row in model.lexicon.listing()]
        if command == ":category":
            return {str(entry.category) for entry in entries}
        if command in (":predicate", ":say", ":scene"):
            return {name for entry in entries for name in constants(entry.meaning)}
        return {word for entry in entries for word in entry.words}


def typed_lines(session: Session) -> Iterator[str]:
    """Ctrl-C drops the line, and Ctrl-D ends the input."""
    prompt: PromptSession[str] = PromptSession(
        "blicket> ", history=_history(), completer=Completions(session), complete_while_typing=False
    )
    print("Type a sentence, or :help. Tab completes.")
    with suppress(EOFError):
        while True:
            try:
                line = prompt.prompt()
            except KeyboardInterrupt:
                continue
            yield line


def _history() -> History:
    path = Path(HISTORY).expanduser()
    try:
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
