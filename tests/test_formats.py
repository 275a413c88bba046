"""Each format: what is read, how it is told from the others, where its faults are, and converting it."""

import bz2
import gzip
import json
import lzma
import re
import tracemalloc
import unicodedata
import warnings
import zipfile

import pytest

import blicket
from blicket.corpus.reading import estimate_size
from blicket.corpus.records import Declaration, Example
from blicket.corpus.writing import native_line
from blicket.errors import Note, ObservationError
from blicket.files import MAX_LINE
from blicket.logic.notation import show_meaning
from blicket.storage import dump
from samples import LEXICONS, SAMPLES, TAGGED

CORPORA = [name for name in SAMPLES if name != "types"]


@pytest.fixture
def saved(tmp_path):
    def write(text, name="corpus"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def read(saved):
    return lambda text, name="corpus", **options: list(blicket.read_corpus(saved(text, name), **options))


def content(records):
    return [each[:2] if isinstance(each, Example) else each[1:] for each in records]


def shown(records):
    return [
        (" ".join(each.observation.words), [(show_meaning(term), prior) for term, prior in each.observation.candidates])
        for each in records
        if isinstance(each, Example)
    ]


def declared(records, field):
    found = [getattr(each, field) for each in records if isinstance(each, Declaration)]
    return {name: str(kind) for each in found for name, kind in each.items()}


def test_sent_and_sem(read):
    records = read(SAMPLES["events"])
    assert shown(records) == [
        ("i see a dog", [(r'"v|see"("pro|i","det|a"(\x."n|dog"(x)))', 1)]),
        ("you go ?", [('Q("v|go"("pro|you"))', 1), ('not("v|go"("pro|you"))', 1)]),
    ]
    assert declared(records, "binders") == {("det|a", 1): "e"}
    assert declared(records, "results").items() >= {("Q", 1): "q", ("v|see", 2): "t", ("pro|i", 0): "e"}.items()
    assert [each.gold is None for each in records if isinstance(each, Example)] == [False, True]


def test_spf(read, saved):
    records = read(SAMPLES["spf"])
    assert shown(records)[0] == ("cities in ohio", [(r'\x.and("city:<c,t>"(x),"loc:<lo,<lo,t>>"(x,"ohio:s"))', 1)])
    assert declared(records, "declared")["ohio:s"] == "s"
    assert declared(read(SAMPLES["types"].replace("utah:s", "")), "supertypes") == {"lo": "e", "s": "lo", "c": "e"}
    model = blicket.load(saved(LEXICONS["spf"]))
    assert [str(row.entry.category) for row in model.entries("fell").rows] == ["S/NP", "S\\NP"]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n \n" + text.replace("\n", " \n\n").rstrip(),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_as_other_systems_save_them(read, name, change):
    assert content(read(change(SAMPLES[name]))) == content(read(SAMPLES[name]))


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("suffix", "saving"),
    [
        ("", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
        ("", lambda text: ("\ufeff" + text).encode("utf-16-be")),
        (".gz", lambda text: gzip.compress(text.encode("utf-8-sig"))),
        ("", lambda text: gzip.compress(text.encode("utf-16"))),
        (".bz2", lambda text: bz2.compress(text.encode())),
        (".xz", lambda text: lzma.compress(text.encode())),
    ],
)
def test_unicode_and_compressed_files(read, tmp_path, name, suffix, saving):
    (path := tmp_path / f"other{suffix}").write_bytes(saving(SAMPLES[name]))
    assert content(blicket.read_corpus(path)) == content(read(SAMPLES[name]))


def test_an_older_encoding(cli, saved, tmp_path):
    (tmp_path / "old").write_bytes(SAMPLES["table"].encode("cp1252"))
    assert re.search("old:4:1: .*--encoding cp1252", cli("convert", "old", status=2).stderr)
    assert cli("convert", "old", "--encoding", "cp1252").stdout == cli("convert", saved(SAMPLES["table"])).stdout
    assert "there is no encoding ansi1" in cli("convert", "old", "--encoding", "ansi1", status=2).stderr


def test_files_that_are_not_text(tmp_path):
    with zipfile.ZipFile(tmp_path / "c.xlsx", "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", SAMPLES["table"])
    (tmp_path / "c.gz").write_bytes(gzip.compress(SAMPLES["native"].encode())[:-20])
    for name, message in (("c.xlsx", "a workbook .* save its sheet as CSV"), ("c.gz", "c.gz: the file cannot be read")):
        with pytest.raises(blicket.InputError, match=message):
            list(blicket.read_corpus(tmp_path / name))


@pytest.mark.parametrize(
    "text",
    [
        '{"utterance": "a b", "meanings": ["f", "g"], "priors": ["0.9", "10%"]}',
        '{"utterance": "a b", "meanings": [{"meaning": "f", "probability": 0.9}, {"meaning": "g", "prior": 0.1}]}',
        "utterance,meaning,Probability\na b,f,0.9\na b,g,0.1\n",
    ],
)
def test_priors_under_another_name(read, text):
    assert shown(read(text)) == [("a b", [("f", 0.9), ("g", 0.1)])]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{"utterance": "a", "meanings": ["a"], "age": 2}\n' * 2, ["corpus:1: keys not read: 'age'"]),
        ('{"utterance": "a", "meanings": [{"meaning": "a", "p": 1}]}\n' * 2, ["corpus:1: keys not read: 'p'"]),
        ('{"utterance": "a", "meaning": "a"}\n{"signature": {}, "lang": 1}', ["corpus:2: keys not read: 'lang'"]),
        ('{"utterance": "a", "meaning": "b", "meanings": ["a"]}', ["corpus:1: keys not read: 'meaning'"]),
        ('{"data": [' + '{"lf": "a", "words": "a", "n": 1},' * 2 + "]}", ["corpus:1:11: keys not read: 'n'"]),
        ("utterance,meaning,Weight,,empty\n" + "a,a,1,x\n" * 2, ["corpus:2: columns not read: 'Weight', 'number 4'"]),
        (SAMPLES["table"] + "a,a\n", []),
    ],
)
def test_what_is_not_read_is_named_once(read, text, named):
    with warnings.catch_warnings(record=True, action="always") as notes:
        assert shown(read(text))[-1] == ("a", [("a", 1)])
    assert [str(each.message).rpartition("/")[2] for each in notes] == named


@pytest.mark.parametrize("separator", "\t;")
def test_stray_quotation_marks_in_a_table(read, separator):
    rows = [('"Hi" says Eve', "say(eve,hi)"), ('"Oh dear', "oh"), ("Eve sleeps", "sleep(eve)"), ('say no"', "say(no)")]
    records = read("\n".join(map(separator.join, [("utterance", "meaning"), *rows])))
    assert [meanings[0][0] for _, meanings in shown(records)] == [meaning for _, meaning in rows]


def test_a_quoted_cell_that_takes_in_rows(read):
    with pytest.warns(Note, match="corpus:2: a quoted cell runs on to line 4"):
        read('utterance,meaning,id\na,a,"1\nb,b,2\nc,c,3"\n')


@pytest.mark.parametrize(
    ("row", "spills"),
    [
        ("Yes, mummy,yes(mummy)", True),
        ("Yes,mummy,yes(mummy)", True),
        ("Yes, mummy,yes", True),
        ('Look, Adam,"see(you,it)",', True),
        ("Yes, yes, checked", False),
        ("Yes,yes,checked", False),
        ('"Yes",mummy,yes(mummy)', False),
        ("Adam sleeps, sleep(adam),checked", False),
    ],
)
def test_an_utterance_with_a_comma_and_no_quotes(read, row, spills):
    (record,) = read(f"utterance,meaning,notes\n{row}\n")
    assert (isinstance(record, ObservationError) and "needs quotes" in record.cause) == spills


def test_spf_properties_and_terms_of_several_lines(read):
    loose = SAMPLES["spf"].replace(
        "ohio\n(lambda $0:e (and", "ohio\nid=7\tsource=a diary\n(lambda\n $0:e // Of it.\n (and"
    )
    with pytest.warns(Note, match="corpus:3: properties not read: 'id', 'source'"):
        assert content(read(loose.replace(" ohio:s)))", "\n  ohio:s)\n))"))) == content(read(SAMPLES["spf"]))


@pytest.mark.parametrize("name", ["native", "tagged"])
def test_comments_and_trailing_commas_in_json(read, name):
    text = SAMPLES[name].replace('"}\n', '",},\n').replace("  ]\n", "  ],\n").replace("}\n ]", "},\n ]")
    assert content(read(f"```json\n// By hand.\n# Really.\n{text}\n```\n")) == content(read(SAMPLES[name]))


@pytest.mark.parametrize(
    "text",
    [
        'id\tSentence\tLF\tnotes\n1\ta b\t"f(a,b)"\tfine\n1\t\tg\n2\tc\tc\n',
        'Week 3;;\n;;\n Meaning 2 ; UTTERANCE ;Meaning 1\nf(a,b); a b ;g\n;;\n"c";c;\n;;\n',
        'sep=,\nutterance, candidates,\na b, "f(a,b); g",\nutterance,candidates,\nc,c\n',
        'utterance|meaning\nA b.|"f(a,b)\ng"\nc|c',
        "utterance;meaning;prior\na b;f(a,b);1,0\nA\u00a0b;g;100%\nc;c;１\n",
    ],
)
def test_tables(read, text):
    assert shown(read(text)) == [("a b", [("f(a,b)", 1), ("g", 1)]), ("c", [("c", 1)])]


def test_repeated_rows_are_repeated_observations(read):
    assert len(read("utterance,meaning\na,b\na,b\na,c\n")) == 3
    assert shown(read("utterance,meaning,prior\n" + "a,b,3\na,c,1\n" * 2)) == [("a", [("b", 3), ("c", 1)])] * 2


def test_a_table_of_scenes(read):
    (example,) = read("utterance\tscene\tgold\nit moves\ttoy(a); move(a)\tmove(unique(toy))\n")
    assert list(map(show_meaning, (*example.observation.scene, example.gold))) == [
        "toy(a)",
        "move(a)",
        "move(unique(toy))",
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.CSV", "words,gloss\na,b\n", "a.CSV:1: no row names the columns"),
        ("a", "Title\nutterance,meaning,lf\n", "a:2: the columns meaning, lf could each hold the meaning"),
        ("a", '{"data": [{"lf": "a", "words": "a"}],\n"test": [{"lf": "b"}]}', "a:2:10: .* after the end of the list"),
        ("a", '[{"utterance": "a", "meanings": ["a"]},\n', "a:2:1: the list is cut short"),
        ("a", "(\n(s e)\n  city:<c,\n)", "a:3:11: the type '<c,' ends too early"),
        ("a", '{"signature": {}, "results": {"see": "t"}}', "a:1:1: .* number of arguments"),
    ],
)
def test_a_file_that_cannot_be_used(read, name, text, message):
    with pytest.raises(blicket.InputError, match=message):
        read(text, name)


#: For each format: its beginning, a good observation and its end.
FRAMES = {
    "native": ("", '{"utterance": "a", "meanings": ["a"]}\n', ""),
    "list": ("[", '{"utterance": "a", "meanings": ["a"]},\n', "]"),
    "tagged": ('{"data": [', '{"lf": "a", "words": ["a"]},\n', "]}"),
    "events": ("Sent: a\nSem: a\n", "Sent: a\nSem: a\n", ""),
    "spf": ("", "a\na:e\n", ""),
    "table": ("utterance,meaning,prior\n", "a,a\n", ""),
}


def fault_among_good(read, form, bad):
    start, good, end = FRAMES[form]
    records = read(f"{start}{good}{bad}\n{good}{end}")
    (error,) = [each for each in records if isinstance(each, ObservationError)]
    assert shown(records) == shown(read(start + good * 2 + end))
    return error, error.place.line - (start + good).count("\n")


@pytest.mark.parametrize(
    ("form", "bad", "line", "column", "cause"),
    [
        ("native", r'{"utterance": "a", "meanings": ["\\x.f(x))"]}', 1, 42, "unexpected ')'"),
        ("native", '  {"utterance": "a"} {}', 1, 21, "not JSON"),
        ("native", r'{"utterance": "a", "meanings": ["\b.f(b)"]}', 1, 34, "two backslashes"),
        ("native", r'{"utterance": "a", "meanings": ["\x.f(x)"]}', 1, 34, "two backslashes"),
        ("native", r'{"utterance": "a", "meanings": ["\f g x.f(g(x))"]}', 1, 34, "two backslashes"),
        ("native", r'{"utterance": "a", "meanings": ["\ref x.f(x)"]}', 1, 34, "two backslashes"),
        ("native", '{"utterance": "a", "meanings": ["a"], "meanings": ["b"]}', 1, 1, "given twice"),
        ("list", '{"utterance": "a", "gold": "a", "gold": "b"},', 1, 1, "given twice"),
        ("spf", "a\n(f:<e,t>\n  $1)", 3, 3, "nothing binds $1"),
        ("spf", "a\n(f:<e,t> a:e", 2, 13, "ends too early"),
        ("list", '{"utterance": "a" "meanings": ["a"]},', 1, 19, "not JSON"),
        ("list", '{"utterance": "a",\n "meanings": ["é ?"]},', 2, 18, "unexpected '?'"),
        ("tagged", '{"lf": "f a)", "words": ["a"]},', 1, 12, "unexpected ')'"),
        ("tagged", '{"lf": "a", "words": [a]},', 1, 23, "not JSON"),
        ("events", "Sent: a\nSem: a\nSem:  f($3)", 3, 9, "nothing binds $3"),
        ("events", " Sent: a", 1, 2, "no Sem: line"),
        ("events", "Sme: a", 1, 1, "expected Sent:"),
        ("spf", "a\n(f:<e,t> $1)", 2, 10, "nothing binds $1"),
        ("spf", "a\n(f a)", 2, 2, "unexpected 'f'"),
        ("spf", "b", 1, 1, "no meaning after it"),
        ("table", 'b,"f(""x y"",)"', 1, 14, "unexpected ')'"),
        ("table", '"b,b', 1, 1, "quotation marks"),
        ("table", "b,f(a,b,c)", 1, 1, "more cells than the header"),
        ("table", ",b", 1, 1, "no utterance"),
        ("table", 'b,b,"1,234"', 1, 1, "decimals or thousands"),
        ("table", "b,b;c,1", 1, 1, "2 candidates have 1 priors"),
    ],
)
def test_a_fault_has_its_place_and_spoils_nothing_else(read, form, bad, line, column, cause):
    error, found = fault_among_good(read, form, bad)
    assert (error.reason, found, error.place.column) == ("malformed", line, column)
    assert cause in error.cause


def native(**fields):
    return json.dumps({"utterance": "a", **fields})


@pytest.mark.parametrize(
    ("form", "bad", "cause"),
    [
        ("native", native(meanings=["a"] * 1001), "1000 candidates"),
        ("events", "Sent: a" + "\nSem: a" * 1001, "1000 candidates"),
        ("native", native(meanings=["a"], scene=[f"f({each})" for each in range(1001)]), "1000 facts"),
        ("native", native(meanings=["a" * 20_001]), "20000 characters"),
        ("events", f"Sent: a\nSem: f({'a,' * 1000}a)", "1000 parts"),
        ("native", native(meanings=["f(" * 101 + "a" + ")" * 101]), "nested deeper"),
        ("native", native(meanings=["\\" + " x" * 101 + ".x"]), "nested deeper"),
        ("native", native(meanings=["(\\x.f(x,x))(" * 40 + "a" + ")" * 40]), "does not reduce"),
        ("native", native(utterance="a" * 3 * MAX_LINE), "200000 characters"),
        ("tagged", json.dumps({"lf": "a" * 9 * MAX_LINE}), "200000 characters"),
        ("events", f"Sent: {'a' * MAX_LINE}\nSem: a", "200000 characters"),
        ("spf", f"{'a' * MAX_LINE}\na:e", "200000 characters"),
        ("table", f"{'a' * MAX_LINE},a", "200000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_past_a_limit(read, form, bad, cause):
    error, _ = fault_among_good(read, form, bad)
    assert (error.reason, cause in error.cause) == ("too large", True)


def test_a_broken_last_item(read):
    example, error = read('[{"utterance": "a", "meanings": ["a"]},\n{"utterance": a}]')
    assert (example.gold, error.place[1:]) == ("a", (2, 15))


def test_a_list_on_one_line_streams(saved):
    def peak(copies):
        path = saved(json.dumps({"data": [TAGGED[0] | {"note": "x" * 5000}] * copies}))
        tracemalloc.start()
        assert sum(isinstance(each, Example) for each in blicket.read_corpus(path)) == copies
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(300) * 1.5 > peak(3000)


@pytest.mark.parametrize(("name", "size"), [*zip(SAMPLES, [3, 3, 2, 2, 0, 3], strict=True)])
def test_the_size_for_a_progress_bar(saved, name, size):
    assert estimate_size(saved(SAMPLES[name])) == size


@pytest.mark.parametrize("name", CORPORA)
def test_converting_and_learning_is_learning(saved, grammar, name):
    paths = [saved(SAMPLES[each], each) for each in ["types"] * (name == "spf") + [name]]
    lines = [native_line(record) for path in paths for record in blicket.read_corpus(path, fold_case=False)]
    direct, converted = blicket.Model(grammar=grammar), blicket.Model(grammar=grammar)
    assert direct.learn(*paths).skipped == converted.learn(saved("".join(lines))).skipped == {}
    assert json.dumps(dump(direct)) == json.dumps(dump(converted))


@pytest.mark.parametrize("name", ["adam-test.json", "hagar-test.json", "geo880/fold0.ccg", "geo880/geo.preds.ont"])
def test_public_corpora_convert_without_loss(shared, read, name):
    records = list(blicket.read_corpus(shared / "corpora" / name))
    assert content(read("".join(map(native_line, records)))) == content(records)


def test_the_convert_command(cli, saved, tmp_path):
    saved(SAMPLES["events"] + "Sent: oops\n")
    done = cli("convert", "corpus", "--out", "native", "--json")
    assert done.json == {"observations": 3, "written": 2, "skipped": {"malformed": 1}}
    assert "corpus:9:1: Sent: has no Sem:" in done.stderr
    assert cli("convert", "-", stdin=SAMPLES["events"]).stdout == (tmp_path / "native").read_text()
    saved("Sem: a\n", "bad")
    assert "bad:1:1: the corpus has no usable" in cli("convert", "corpus", "bad", "--out", "new", status=2).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad", "corpus", "native"]


def test_an_edited_notation(cli, saved, read):
    edited = cli("corpus", "notation", "tagged").stdout.replace('result = "q"', 'result = "query"')
    saved(edited, "mine.toml"), saved(SAMPLES["tagged"])
    assert '"Q/1": "query"' in cli("convert", "corpus", "--notation", "mine.toml").stdout
    mine = saved('subject = "last"\n[columns]\nutterance = ["Äußerung"]', "mine.toml")
    declaration, example = read("äußerung;meaning\nda;there\n", notation=mine)
    assert (declaration.subject, example.gold) == ("last", "there")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("types = [", "not TOML.*end of document"),
        ("typos = []", "has subject, lemmas, types, but no typos"),
        ('subject = "second"', '"first" or "last"'),
        ('types = [{ constants = "*", result = "t" }]', "constants must be a list"),
        ('types = [{ constants = ["*"], result = "<t" }]', "ends too early"),
        ('types = [{ constants = ["n|*"], result = "t" }]', "every other constant"),
    ],
)
def test_a_mistake_in_a_notation(saved, read, text, message):
    with pytest.raises(blicket.InputError, match=f"mine.toml: .*{message}"):
        read(SAMPLES["tagged"], notation=saved(text, "mine.toml"))
