"""`choose` and `generate`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from blicket.cli.common import AsJson, Force, KeepCase, ModelFile, RulesFile, check_output, open_model, show
from blicket.errors import InputError
from blicket.saving import CORPUS, write_file
lazy from blicket.corpus.native import read_scenes
lazy from blicket.logic.notation import show_meaning
lazy from blicket.scenes import generating, languages, worlds

app = typer.Typer()


@app.command()
def choose(
    model: ModelFile,
    sentence: Annotated[str, typer.Argument(help="It may have words that the model has never heard.")],
    scenes: Annotated[Path, typer.Option(metavar="FILE", help="A JSON list of scenes, each a list of facts.")],
    bootstrapping: Annotated[bool | None, typer.Option(help="Let a word's category suggest its meaning.")] = None,
    rules: RulesFile = None,
    keep_case: KeepCase = False,
    as_json: AsJson = False,
) -> None:
    """Show which of some scenes a sentence is about."""
    facts = read_scenes(scenes)
    show(open_model(model, rules, keep_case, bootstrapping=bootstrapping).choose(sentence, facts), as_json)


@app.command()
def generate(
    size: Annotated[int, typer.Option("--size", "-n", min=1, help="The number of observations.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same corpus.")] = 0,
    world: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: that of Gauthier et al.")] = None,
    language: Annotated[Path | None, typer.Option(metavar="FILE", help="A grammar, in place of a world.")] = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="Write the language's minimal pairs, for judge.")] = False,
    order: Annotated[str | None, typer.Option(help="A word order that the world names.")] = None,
    negated: Annotated[float | None, typer.Option(help="The share of clauses that are negated.")] = None,
    noise: Annotated[float | None, typer.Option(help="The share of utterances that are false.")] = None,
    distractors: Annotated[int | None, typer.Option(help="Other events, or meanings, in each.")] = None,
    entailment: Annotated[bool | None, typer.Option(help="Let causes entail their effects.")] = None,
    meanings: Annotated[bool, typer.Option("--meanings", help="Give candidate meanings, not scenes.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="List the whole language, to evaluate on.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    force: Force = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Write a corpus from a world or a language that you can edit."""
    check_output(out, CORPUS, [world, language], force)
    if language and (world or order or everything or negated is not None or entailment is not None):
        raise InputError("--language takes only --size, --seed, --distractors, --noise and --pairs")
    if pairs and (out or not language):
        raise InputError("--pairs needs --language, and writes to standard output")
    if language and pairs:
        for words, meaning, starred in languages.minimal_pairs(languages.read_language(language), size, seed):
            print(f"{' '.join(words)} => {show_meaning(meaning)}\n* {' '.join(starred)}")
        return
    if language:
        lines = languages.sentences(languages.read_language(language), size, seed, distractors or 0, noise or 0.0)
    else:
        chosen = worlds.read_world(
            world, order=order, negated=negated, noise=noise, distractors=distractors, entailment=entailment
        )
        lines = generating.every_utterance(chosen) if everything else generating.generate(chosen, size, seed, meanings)
    texts = (json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    if out:
        write_file(out, texts, CORPUS, force)
    else:
        sys.stdout.writelines(texts)
