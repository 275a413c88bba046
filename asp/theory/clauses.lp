%*! What a clause is, and which phrases take part in it. Only those can be fronted or passed on.

Reads
    the meaning, as meaning.lp describes it
    clausal(Type)
Defines
    clause(Node)    spans(Clause, Lower)    participant(Clause, Node)
*%

% A clause is a node of a clausal type, other than a variable.
clause(Node) :- type(Node, Type), clausal(Type), not variable(Node, _), not occurrence(Node, _).

% A clause spans itself, and the clauses that are reached from it through clauses alone.
% In not(see(john, the(λx.dog(x)))), not spans see. It does not span dog, which is inside a noun phrase.
spans(Clause, Clause) :- clause(Clause).
spans(Clause, Lower)  :- child(Clause, Child), clause(Clause), spans(Child, Lower).

% Its participants are the other arguments of the clauses that it spans: there, "john" and "the dog".
participant(Clause, Filler) :-
    spans(Clause, Lower), argument(Lower, Position, Node), not clause(Node), filler(Node, Filler).
