%*! Coordination.

Reads
    connective(Constant)
*%

% Whether a word that joins any two like categories hands their arguments on to each, when this is its constant:
% "John [ran and fell]" is and(run(john), fall(john)). If not, the constant joins the two meanings as they are.
default(distributive(Constant), yes) :- connective(Constant).

% A learner allows up to this many conjuncts to be said in any order.
default(free_conjuncts, 5).

% In a longer conjunction, these stay together.
default(conjuncts_together, first).
choice(conjuncts_together, (first; last)).
