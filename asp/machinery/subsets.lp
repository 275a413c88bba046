%*! The subsets of a conjunction, as nodes.

Conjuncts have no order or grouping, so any of them may be said together. Each subset therefore needs a node.
All the conjuncts together are the conjunction's own node, and one conjunct has its own. Any other subset is
group(Conjunction, Mask), where Mask adds up 1 for the first conjunct, 2 for the second, 4 for the third, and
so on. In and(big, red, ball), "big ball" is group(and, 5). No other rule file looks inside a Mask.

Reads
    conjoined(Node)    argument(Node, Position, Child)    arity(Node, Count)
Defines
    subset(Conjunction, Subset)    Subset is the node of one, some or all of its conjuncts
    split(Whole, Conjunct, Rest)   the subset Whole is one Conjunct and the subset Rest
    type(Group, Type)              that of its conjunction
*%

mask(Node, Node, 2**Count - 1)          :- conjoined(Node), arity(Node, Count).
mask(Node, Conjunct, 2**(Position - 1)) :- conjoined(Node), argument(Node, Position, Conjunct).

% Between the two lie the masks that are no power of 2.
mask(Node, group(Node, Mask), Mask) :-
    conjoined(Node), arity(Node, Count), Mask = 1..2**Count - 2, Mask & (Mask - 1) != 0.

subset(Node, Subset) :- mask(Node, Subset, Mask).

type(group(Node, Mask), Type) :- subset(Node, group(Node, Mask)), type(Node, Type).

split(Whole, Conjunct, Rest) :-
    mask(Node, Whole, Mask), argument(Node, Position, Conjunct), Bit = 2**(Position - 1), Bit & Mask = Bit,
    mask(Node, Rest, Mask - Bit).
