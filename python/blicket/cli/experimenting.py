"""`reproduce` and `report`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from blicket.cli.common import AsJson, Force, ModelFile, RulesFile, check_output, open_model, show, warn
from blicket.saving import REPORT, write_file
lazy from blicket.experiments import catalogue
lazy from blicket.runs import report as pages
lazy from blicket.runs.recording import read_record
lazy from blicket.views.text import table

app = typer.Typer()


@app.command()
def reproduce(
    name: Annotated[str | None, typer.Argument(help="Default: list the experiments.")] = None,
    corpus: Annotated[Path | None, typer.Option(metavar="FILE", help="Real speech, or the folder of SLOG.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    quick: Annotated[bool, typer.Option("--quick", help="Fewer seeds and conditions.")] = False,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the CSV and the figure.")] = Path("results"),
    rules: RulesFile = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Test a claim of the papers."""
    if name is None:
        rows = [(each, (run.__doc__ or "").strip()) for each, run in catalogue.EXPERIMENTS.items()]
        print(
            json.dumps({"experiments": list(catalogue.EXPERIMENTS)})
            if as_json
            else table(("name", "what it tests"), rows)
        )
        return
    finding = catalogue.reproduce(name, seed=seed, quick=quick, corpus=corpus, rules=rules)
    show(finding, as_json)
    finding.save(out, force)
    warn(f"{out / name}.csv and .png", "wrote")


@app.command()
def report(
    model: ModelFile,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page to write.")] = Path("report.html"),
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="What learn --record wrote.")] = None,
    test: Annotated[Path | None, typer.Option(metavar="CORPUS", help="Score the model on this.")] = None,
    rules: RulesFile = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write one self-contained HTML page about a run."""
    check_output(out, REPORT, [model, record, test, rules], force)
    rows = read_record(record) if record else []
    write_file(out, pages.report(open_model(model, rules), model.name, rows, test), REPORT, force)
    print(json.dumps({"report": str(out)}) if as_json else out)
