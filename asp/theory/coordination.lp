%*! Coordination.

Reads
    connective(Constant)    sign(Category)
Defines
    coordinated(Name)       blocked/3
*%

% Whether a word that joins any two like categories hands their arguments on to each, when this is its constant:
% "John [ran and fell]" is and(run(john), fall(john)). If not, the constant joins the two meanings as they are.
default(distributive(Constant), yes) :- connective(Constant).

% Whether a word that a learner has heard between two clauses, (S\S)/S, then joins any two like categories.
default(general_coordinators, yes).
coordinated(Name) :- value(general_coordinators, yes), primitive(Type, Name), clausal(Type).

% Its slashes have this mode, which allows application alone.
default(coordinator_mode, joining).

% What it joins must still yield a clause, so two noun phrases are joined only once they are raised.
joined_by(Y)        :- sign(Category), Category = (fwd(X,joining,Y); bwd(X,joining,Y)).
joined_by(X)        :- joined_by(fwd(X,M,Y); bwd(X,M,Y)).
no_clause(Y)        :- joined_by(Y), Y = atom(Name,F,Node), not coordinated(Name).
no_clause(Category) :- joined_by(Category), Category = (fwd(X,M,Y); bwd(X,M,Y)), no_clause(X).
blocked(forward_application,  fwd(X,joining,Y), Y) :- sign(fwd(X,joining,Y)), no_clause(Y).
blocked(backward_application, Y, bwd(X,joining,Y)) :- sign(bwd(X,joining,Y)), no_clause(Y).

% A learner allows up to this many conjuncts to be said in any order.
default(free_conjuncts, 5).

% In a longer conjunction, these stay together.
default(conjuncts_together, first).
choice(conjuncts_together, (first; last)).
