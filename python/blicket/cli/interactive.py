"""`shell`, and the commands that explain."""

import typer

app = typer.Typer()
