"""The division of labour that `docs/design.md` describes."""

import ast
import re

from conftest import ROOT

PACKAGE = ROOT / "python" / "blicket"
SOURCES = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}

#: Each part may import only those before it.
LAYERS = [
    *(
        "errors",
        "files",
        "saving",
        "logic",
        "solver",
        "lexicon",
        "grammar",
        "inference",
        "corpus",
        "scenes",
        "learners",
    ),
    *(
        "views",
        "model",
        "storage",
        "api",
        "explain",
        "lab",
        "runs",
        "experiments",
        "shell",
        "cli",
        "__init__",
        "__main__",
    ),
]


def imports(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_go_one_way():
    for path, text in SOURCES.items():
        own = LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for name in imports(text):
            if name.startswith("blicket."):
                assert LAYERS.index(name.split(".")[1]) <= own, f"{path.name} imports {name}"


def test_one_module_imports_clingo():
    importers = [
        path.name for path, text in SOURCES.items() if any(name.startswith("clingo") for name in imports(text))
    ]
    assert importers == ["worker.py"]


def test_python_names_no_combinator_category_order_or_connective(grammar):
    names = [*grammar.declared.combinators, *grammar.declared.connectives, *grammar.declared.types]
    forbidden = {*names, "S", "NP", "N", "SVO", "SOV", "svo", "sov"}
    for path, text in SOURCES.items():
        strings = {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}
        assert not strings & forbidden, path.name
        assert not re.search("|".join(grammar.declared.combinators), text), path.name
