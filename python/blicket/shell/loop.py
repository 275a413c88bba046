"""Reading lines and answering them. No mistake ends the loop."""

import json
import sys
from collections.abc import Iterable

from blicket.errors import BlicketError
from blicket.files import standard_input
from blicket.shell.commands import execute
from blicket.shell.session import Session
from blicket.views.text import printable
lazy from blicket.shell.terminal import typed_lines


def run(session: Session, as_json: bool = False) -> None:
    """Answer a person at a terminal, or else a script."""
    interactive = sys.stdin.isatty()
    lines: Iterable[str] = standard_input()
    if interactive:
        lines = typed_lines(session)
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        try:
            _reload(session)
            reply = execute(session, line)
        except EOFError:
            return
        except KeyboardInterrupt:
            if not interactive:
                raise
            _tell("interrupted")
        except Exception as error:  # Even a bug must not cost the user what they have taught.
            cause = str(error) if isinstance(error, BlicketError) else f"{type(error).__name__}: {error}"
            _tell(f"error: {cause}" if interactive else f"error: line {number}: {cause}")
            if as_json:
                print(json.dumps({"error": cause}), flush=True)
        else:
            print(json.dumps(reply.json()) if as_json else reply, flush=True)


def _reload(session: Session) -> None:
    try:
        if session.reload():
            _tell("the rules were reloaded")
    except BlicketError as error:
        _tell(f"error: {error}")
        _tell("the last good grammar stays in use")


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
