%*! The labels in the category of an adjunct, and what they stand for.

In and(big(x), red(x), ball(x)), "big" may modify "red", "ball" or "red ball". An entry for each would make the
entries grow with the number of subsets. So "big" has one, with two placeholders for labels: host(and) is whatever it
modifies, and joined(and, big, "and") is the two together. That entry stands for a category for each subset.

Reads
    subset(Conjunction, Subset)    split(Whole, Conjunct, Rest)    filler/2
    adjoins/3    modifier/4    in_form/3
Defines
    adjunct(Conjunction, Conjunct, Joined)    Joined is the label of Conjunct together with its host
    stage(Conjunction, Label)                 Label is a subset of the conjuncts, or a placeholder for one
    stands_for(Modifier, Category)            what a modifier is for one subset
*%

adjunct(Node, Conjunct, joined(Node, Conjunct, Name)) :-
    conjoined(Node), argument(Node, Position, Conjunct), named(Node, Name).

stage(Node, (host(Node); Joined)) :- adjunct(Node, Conjunct, Joined).
stage(Node, Label)                :- subset(Node, Subset), filler(Subset, Label).

% Adding Conjunct to a subset with the category Host makes one with the category Both.
grows(Conjunct, Outer, Inner, Both, Host) :-
    adjoins(Conjunct, Outer, Inner), split(Whole, Conjunct, Rest), filler(Rest, Label),
    in_form(Whole, Outer, Both), in_form(Label, Inner, Host).

stands_for(fwd(Result,Mode,Argument), fwd(Both,Mode,Host)) :-
    modifier(Conjunct, Outer, Inner, fwd(Result,Mode,Argument)), grows(Conjunct, Outer, Inner, Both, Host).
stands_for(bwd(Result,Mode,Argument), bwd(Both,Mode,Host)) :-
    modifier(Conjunct, Outer, Inner, bwd(Result,Mode,Argument)), grows(Conjunct, Outer, Inner, Both, Host).
