"""`learn` and `evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from blicket.cli.common import (
    AsJson,
    Corpora,
    Encoding,
    Force,
    KeepCase,
    ListSkipped,
    ModelFile,
    NotationFile,
    RulesFile,
    Skips,
    check_output,
    letter_case,
    open_model,
    show,
    tracked,
    usable,
    warn,
)
from blicket.errors import InputError
from blicket.saving import MODEL, RECORD
lazy from blicket.api import new
lazy from blicket.corpus.splitting import Holdout
lazy from blicket.learners.settings import Settings
lazy from blicket.runs.breakdown import Tested, break_down
lazy from blicket.runs.checkpoints import Checkpointed, beside, resumed
lazy from blicket.runs.recording import Recorder

app = typer.Typer()


@app.command()
def learn(
    corpora: Corpora,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="Where to save the model.")],
    learner: Annotated[str | None, typer.Option(metavar="counts|perceptron", help="Default: by the corpus.")] = None,
    preset: Annotated[str | None, typer.Option(metavar="paper", help="Follow the paper's own procedure.")] = None,
    lexicon: Annotated[Path | None, typer.Option(metavar="FILE", help="Entries to start from.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="MODEL", help="A model to go on from.")] = None,
    new_input: Annotated[
        bool, typer.Option("--new-input", help="Hear the corpora whole; finish no stopped run.")
    ] = False,
    checkpoint: Annotated[float, typer.Option(metavar="SECONDS", min=0, help="The time between checkpoints.")] = 10,
    max_entries: Annotated[int | None, typer.Option(metavar="L", help="The most entries that a word keeps.")] = None,
    smoothing: Annotated[float | None, typer.Option(metavar="ALPHA", help="The weight of the priors in (3).")] = None,
    prune: Annotated[float | None, typer.Option(metavar="COUNT", help="Forget entries rarer than this.")] = None,
    passes: Annotated[int | None, typer.Option(metavar="COUNT", help="Go over the corpora so many times.")] = None,
    constant: Annotated[float | None, typer.Option(metavar="C", help="The perceptron's smoothing.")] = None,
    rate: Annotated[float | None, typer.Option(metavar="ETA", help="The perceptron's learning rate.")] = None,
    rivals: Annotated[int | None, typer.Option(metavar="K", help="The wrong analyses in each update.")] = None,
    bootstrapping: Annotated[bool | None, typer.Option(help="Let a word's category suggest its meaning.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="NUMBER", help="The seed of any random choice.")] = None,
    others: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Any other setting.")] = None,
    holdout: Annotated[bool, typer.Option("--holdout", help="Keep a tenth of the utterances to test on.")] = False,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write measures at intervals, as CSV.")] = None,
    every: Annotated[int, typer.Option(metavar="COUNT", min=1, help="The interval of --record.")] = 100,
    test: Annotated[Path | None, typer.Option(metavar="CORPUS", help="Test on this.")] = None,
    watch: Annotated[list[str] | None, typer.Option(metavar="WORDS", help="Record their entries too.")] = None,
    rules: RulesFile = None,
    notation: NotationFile = None,
    encoding: Encoding = None,
    keep_case: KeepCase = False,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="For letter case: with tr, I is ı.")] = None,
    force: Force = False,
    list_skipped: ListSkipped = False,
    as_json: AsJson = False,
) -> None:
    """Learn a lexicon from corpora, one observation at a time."""
    inputs = [*corpora, lexicon, notation, rules, test]
    check_output(beside(out), MODEL, [*inputs, record], force=True)  # What is there is moved aside.
    check_output(record, RECORD, [*inputs, resume, out], force)
    if (holdout and test) or (watch and not record):
        raise InputError("give --holdout or --test, not both" if holdout and test else "--watch needs --record")
    settings: dict[str, Any] = {"learner": learner, "preset": preset, "max_entries": max_entries}
    settings |= {"smoothing": smoothing, "prune": prune, "passes": passes, "seed": seed, "language": language}
    settings |= {"constant": constant, "rate": rate, "rivals": rivals, "bootstrapping": bootstrapping}
    settings |= letter_case(keep_case)
    settings |= {name.replace("-", "_"): value for name, _, value in (each.partition("=") for each in others or ())}
    Settings().changed(**settings)  # --set may name nothing but a setting.
    if resume:
        resume = resume if new_input else resumed(resume, out)
        model = open_model(resume, rules, False, **settings)
        if lexicon and not model.progress:
            raise InputError("give --lexicon to begin a model or --resume to go on with one, not both")
        if new_input:
            model.progress = None
    else:
        model = new(rules=rules, lexicon=lexicon, notation=notation, **settings)
    inputs += [Path(name) for name, _ in model.grammar.rules.files] if rules or not resume else []
    check_output(out, MODEL, [*inputs, None if model.learner else resume], force)
    check_output(record, RECORD, inputs, force)

    live, reading = any(str(path) == "-" or path.is_fifo() for path in corpora), (notation, encoding, model.spelling)
    training, split = tracked(corpora, "learning", *reading), Holdout()
    if holdout:  # Curves need the test set from the start.
        training = iter(list(split.training(training))) if record else split.training(training)
    tests = list(usable(test, *reading)) if test else split.test
    recorder = Recorder(model, every, tests, watch or ())
    if record and resume:
        recorder.go_on(record)
    run = Checkpointed(model, out, checkpoint, warn, source=resume, record=record, force=force)
    skips = Skips(list_skipped, live)
    try:
        summary = run.learn(training, skips, live, recorder if record else None)
        skips.require(summary.learned_from, corpora)
        result = Tested(summary, model.evaluate(tests or split.test)) if holdout or test else summary
        run.finish()
    except BaseException:
        if run.saved:
            again = f"--resume {out}{', and without --new-input' * new_input}"
            warn(f"{run.path} holds the run so far; to go on, give the same command with {again}", "note")
        raise
    skips.report()
    show(result, as_json)


@app.command()
def evaluate(
    model: ModelFile,
    corpus: Annotated[Path, typer.Argument(metavar="CORPUS", help="Utterances with their gold meanings.")],
    errors: Annotated[bool, typer.Option("--errors", help="List the items that it got wrong.")] = False,
    by: Annotated[
        list[str] | None, typer.Option("--by", metavar="KEY", help="Break the score down by this key or column.")
    ] = None,
    rules: RulesFile = None,
    notation: NotationFile = None,
    encoding: Encoding = None,
    keep_case: KeepCase = False,
    list_skipped: ListSkipped = False,
    as_json: AsJson = False,
) -> None:
    """Score the meanings that a model finds from the words alone."""
    skips = Skips(list_skipped)
    opened = open_model(model, rules, keep_case)
    evaluation = opened.evaluate(tracked([corpus], "parsing", notation, encoding, opened.spelling), on_skip=skips)
    skips.require(len(evaluation.outcomes), [corpus])
    skips.report()
    show(break_down(evaluation, opened, errors, by or ()), as_json)
