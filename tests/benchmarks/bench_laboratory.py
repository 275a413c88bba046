"""The figures in `docs/laboratory.md`."""

from pathlib import Path

from measuring import command

ORDERS = Path(__file__).resolve().parents[2] / "corpora" / "orders"


def shown(estimate):
    return f"{estimate['mean']:.2f} ± {estimate['margin'] or 0:.2f}" if estimate else "-"


for length in range(2, 9):
    run = command("permutations", "--chain", length, "--rules", "free_composition", "--rules", "application_only")
    print(f"chain of {length}: {[each['count'] for each in run.result['grammars']]} orders, {run.seconds:.1f} CPU s")

print(f"rules check: {command('rules', 'check').seconds:.1f} CPU s")

for corpus, seeds in (("sov", 30), ("svo", 5)):
    run = command(
        "compare", ORDERS / f"{corpus}.jsonl", "--rules", "default", "--rules", "head_final", "--seeds", seeds
    )
    print(f"{corpus}, {seeds} seeds: {run.seconds:.1f} CPU s, {run.megabytes:.0f} MB")
    for each in run.result["grammars"]:
        measures = ", ".join(f"{name} {shown(each[name])}" for name in ("to_criterion", "saved", "accuracy"))
        print(f"  {each['grammar']}: {measures}")
