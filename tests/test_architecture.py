"""The division of labour that `docs/design.md` describes."""

import ast
import re

import pytest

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


#: The modules that may look inside a category. None may ask for a particular direction, mode, name or feature.
GENERIC = {
    *("grammar/matching.py", "grammar/instances.py"),  # The unifier.
    *("grammar/anchoring.py", "grammar/fitting.py"),  # The types of a λ-term under a category.
    *("grammar/table.py", "inference/coordination.py"),  # Whether a result is a variable, which fits any category.
    *(
        f"learners/counts/{name}.py" for name in ("choices", "featuring", "marking", "modes", "selecting")
    ),  # They count by primitive.
    *("lab/permutations.py", "explain/repairs.py"),  # They make categories up, and ask the rules about them.
}
#: These read and write categories, and decide nothing.
NOTATION = ("logic/", "lexicon/nltk_", "lexicon/spf_", "grammar/encoding.py")


def dissections(text):
    """Where some code takes a category apart, and where it tests a part against a fixed value."""
    parts, tests = [], []
    for node in ast.walk(ast.parse(text)):
        if _is_part(node) or _is_class_test(node):
            parts.append(node.lineno)
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            if any(map(_is_part, sides)) and any(map(_is_fixed, sides)):
                tests.append(node.lineno)
    return parts, tests


def _is_part(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") in ("spine", "primitives")
    of_category = isinstance(node, ast.Attribute) and "category" in ast.unparse(node.value)
    of_graph = isinstance(node, ast.Attribute) and bool(re.search("graph|above|part|Use", ast.unparse(node.value)))
    return getattr(node, "attr", "") in (
        "slash",
        "mode",
        *("features",) * (not of_graph),
        *("result", "argument", "name") * of_category,
    )


def _is_class_test(node):
    asks = isinstance(node, ast.MatchClass) or (
        isinstance(node, ast.Call) and getattr(node.func, "id", "") == "isinstance"
    )
    return asks and bool(re.search(r"\b(Functor|Primitive)\b", ast.unparse(node)))


def _is_fixed(node):
    if isinstance(node, ast.Tuple | ast.Set | ast.List):
        return any(map(_is_fixed, node.elts))
    return isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id.isupper())


def test_python_takes_no_category_apart_to_decide_grammar():
    for path, text in SOURCES.items():
        name, (parts, tests) = path.relative_to(PACKAGE).as_posix(), dissections(text)
        if not name.startswith(NOTATION):
            assert not tests, name
            assert bool(parts) == (name in GENERIC), (name, parts)


@pytest.mark.parametrize(
    "code",
    [
        "ok = left.slash == FORWARD and left.argument == right",
        "ok = each.mode in ('any', 'harmonic')",
        "ok = 'sg' in right.features",
        "island = entry.category.name == 'DP'",
    ],
)
def test_that_check_finds_grammar_in_python(code):
    assert dissections(code) == ([1], [1])
