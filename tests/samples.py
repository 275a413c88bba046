"""A small corpus in each format."""

import json

TAGGED = [
    {"lf": "v|see (det:art|a n|dog) pro:sub|I", "words": ["I", "see", "a", "dog"]},
    {"lf": "lambda $0.v|see (det:art|a n|cat) $0", "words": ["see", "a", "cat"]},
    {"lf": "Q (v|go pro:per|you)", "words": ["you", "go"]},
]

SAMPLES = {
    "native": """\
{"signature": {"dog": "<e,t>", "move": "<e,v>"}, "subject": "last"}
{"utterance": "the dog", "meanings": [{"meaning": "unique(dog)", "prior": 0.9}, {"meaning": "rex", "prior": 0.1}]}
{"utterance": "Rex moves?", "meanings": ["move(rex)", "rex"], "gold": "move(rex)"}
{"utterance": "the dog moves", "scene": ["dog(a)", "move(a)"]}
""",
    "tagged": json.dumps({"data": TAGGED}, indent=1),
    "events": """\
Sent: I see a dog .
Sem: lambda $0_{r}.v|see_2(pro|i_1,det|a_3($1,n|dog_4($1)),$0)
example_end

Sent: you go ?
Sem: lambda $0_{r}.Q(v|go_2(pro|you_1,$0))
Sem: lambda $0_{ev}.not(v|go_2(pro|you_1,$0),$0)
example_end
""",
    "spf": """\
// Two questions.
cities in ohio
(lambda $0:e (and:<t*,t> (city:<c,t> $0) (loc:<lo,<lo,t>> $0 ohio:s)))

ohio
ohio:s
""",
    "types": "(\n(lo e)\t// location\n(s lo)\nutah:s\ncity:<c,t>\n)\n",
    "table": """\
utterance,meaning,prior,gold
the dog barks,bark(the(dog)),0.75,bark(the(dog))
the dog barks,sleep(the(dog)),0.25,
Çocuk sees mummy,"see(çocuk,mummy)",,
""",
}

LEXICONS = {
    "nltk": r""":- S, NP
VP :: S\NP  # A family.
Bill => NP[sg] {william} <2>
bill => NP {beak}
fell => VP {\x.fall(x)}
""",
    "spf": """\
Bill :- NP : william:e
bill :- NP : beak:e
fell :- S|NP : (lambda $0:e (fall:<e,t> $0))  // Either way.
""",
}

#: Words that some language would take for code.
HOSTILE = ['"', "\\", "%", "%*", "#include", "<script>", "=1+1", "\x1b[2j", "\x9b2j", "\\input{x}", "a).b(", "$&^_~"]
