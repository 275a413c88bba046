"""The default grammar can say what SLOG tests: a textbook lexicon gives its generalisation items their meanings.

The categories are written here. Which verb has which form and frame is read off SLOG's training set.
The nouns are those of both sets.
"""

import re
import zipfile
from collections import defaultdict

import pytest

import blicket
from blicket.lexicon.reading import read_lexicon
from blicket.logic.notation import read_meaning

FUNCTION_WORDS = r"""
:- S, NP, N, PP, CP, Sq
a => NP[plain]/N {\x.x}
the => NP[plain]/N {the}
in => (NP\NP[plain])/NP {\y x.x(nmod_in: y)}
on => (NP\NP[plain])/NP {\y x.x(nmod_on: y)}
beside => (NP\NP[plain])/NP {\y x.x(nmod_beside: y)}
that => (NP\NP[plain])/(S[past]/NP) {\P x.x(nmod: P(x))}
that => (NP\NP[plain])/(S[past]\NP) {\P x.x(nmod: P(x))}
that => CP/S[past] {\p.p}
to => PP[to]/NP {\x.x}
to => (S[to]\NP)/(S[base]\NP) {\P.P}
by => PP[by]/NP {\x.x}
was => (S[past]\NP)/(S[passive]\NP) {\P.P}
did => Sq/S[base] {\p.p}
who => S[wh]/(Sq/NP) {\P.P(wh)}
who => S[wh]/(S[past]\NP) {\P.P(wh)}
what => S[wh]/(Sq/NP) {\P.P(wh)}
what => S[wh]/(S[past]\NP) {\P.P(wh)}
"""
#: For a set of roles, what a verb seeks after its subject, in order. The subject has the role that is left.
ACTIVE = {
    "agent": [""],
    "theme": [""],
    "agent theme": ["NP:theme"],
    "agent recipient theme": ["NP:recipient NP:theme", "NP:theme PP[to]:recipient"],
    "agent ccomp": ["CP:ccomp"],
}
PASSIVE = {
    "agent theme": ["", "PP[by]:agent"],
    "agent recipient theme": ["PP[to]:recipient", "PP[to]:recipient PP[by]:agent", "NP:theme", "NP:theme PP[by]:agent"],
}
CONTROL = r"{word} => (S[{form}]\NP)/(S[to]\NP) {{\P x.{verb}(agent: x, xcomp: P(x))}}"


def rows(text):
    """Each sentence in lower case without its final mark, and its meaning with roles."""
    for sentence, meaning, case in (line.split("\t") for line in text.splitlines()):
        meaning = meaning.lower().replace("nmod . ", "nmod_").replace(" =", ":").replace("?", "wh")
        if case != "primitive":
            yield sentence.lower()[:-2], re.sub(r"\* (\w+)", r"the(\1)", meaning).replace(" (", "(")


def verb_entry(word, verb, form, roles, frame):
    sought = [each.split(":") for each in frame.split()]
    (subject,) = set(roles) - {role for _, role in sought}
    category = f"S[{form}]\\NP"
    for argument, _ in reversed(sought):
        category = f"({category})/{argument}"
    order = [*(role for _, role in sought), subject]
    return f"{word} => {category} {{\\{' '.join(order)}.{verb}({', '.join(f'{role}: {role}' for role in order)})}}"


def lexicon_of(training, items):
    known = set(re.findall(r"^\w+", FUNCTION_WORDS, re.MULTILINE))
    nouns = {
        name for _, meaning in training + items for name in re.findall(r"(?:: |the\()(\w+)\b(?!\( (?!nmod))", meaning)
    }
    nouns -= known | {"wh"}
    common = {word for sentence, _ in training + items for word in re.findall(r"\b(?:a|the) (\w+)", sentence)}
    forms, frames = defaultdict(set), defaultdict(set)
    for sentence, meaning in training:
        if "nmod:" in meaning:
            continue
        said = [word for word in sentence.split() if word not in known | nouns]
        clauses = re.findall(r"(\w+)\( ((?!nmod).*?)(?=\w+\( (?!nmod)|$)", meaning)
        for word, (verb, arguments) in zip(said, clauses, strict=False) if len(said) == len(clauses) else ():
            roles = {*re.findall(r"\b(?!nmod)(\w+):", arguments)}
            passive = f"was {word}" in sentence
            forms[verb] |= (
                {(word, "passive" if passive else "past")}
                if f"to {word}" not in sentence and "did" not in sentence
                else set()
            )
            frames[verb].add(" ".join(sorted(roles | {"agent"} if passive else roles)))
    lines = [f"{noun} => {'N' if noun in common else 'NP'} {{{noun}}}" for noun in sorted(nouns)]
    for verb in sorted(frames):
        for word, form in sorted(forms[verb] | {(verb, "base")}):
            for roles in sorted(frames[verb]):
                if form == "passive":
                    found = [
                        (set(roles.split()) - {"agent"} | set(re.findall("agent", each)), each)
                        for each in PASSIVE.get(roles, ())
                    ]
                else:
                    found = [(roles.split(), each) for each in ACTIVE.get(roles, ())]
                lines += [verb_entry(word, verb, form, *each) for each in found]
                if roles == "agent xcomp" and form != "passive":
                    lines.append(CONTROL.format(word=word, form=form, verb=verb))
    words = {word for sentence, _ in items for word in sentence.split()}
    return FUNCTION_WORDS + "\n".join(line for line in lines if line.split()[0] in words)


@pytest.mark.slow
def test_a_written_lexicon_parses_the_sample(shared, grammar):
    folder = shared / "corpora" / "slog"
    with zipfile.ZipFile(folder / "gen-sample.zip") as archive:
        items = list(rows(archive.read("gen-sample.tsv", pwd=b"SLOG").decode()))
    lexicon = lexicon_of(list(rows((folder / "train.tsv").read_text(encoding="utf-8"))), items)
    model = blicket.Model(grammar=grammar, given=read_lexicon(lexicon, "slog.ccg"))
    parses = model.parse_words([tuple(sentence.split()) for sentence, _ in items], guess=False)
    assert len(items) == 680
    assert [sentence for (sentence, _), parse in zip(items, parses, strict=True) if not parse.readings] == []
    wrong = [
        sentence
        for (sentence, meaning), parse in zip(items, parses, strict=True)
        if not model.same(parse.readings[0].meaning, read_meaning(meaning))
    ]
    assert len(wrong) <= 0.01 * len(items)
