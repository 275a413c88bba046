"""The commands that try other universal grammars."""

import typer

app = typer.Typer()
