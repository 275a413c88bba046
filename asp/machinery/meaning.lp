%*! The structure of an observed meaning.

The meaning arrives as a tree of numbered nodes, with types but without its constants, so one answer serves
every meaning of the same shape. A constant that a rule file quotes is the exception: it is named.
The examples in these files write a node as its constant: see(john, mary) has the nodes see, john and mary.

Reads
    root(Node)                         type(Node, Type)
    constant(Node)                     named(Node, Constant)
    conjoined(Node)                    its arguments are conjuncts
    application(Node)                  its first argument is a variable, applied to the others: P(john)
    argument(Node, Position, Child)    arity(Node, Count)
    role(Node, Position, Name)         that argument has a role, as in give(agent: emma, theme: cake). Such
                                       arguments come after any others, in an order that means nothing
    variable(Variable, _)              occurrence(Node, Variable)
    bound(Variable, Body)              a λ stands directly above Body
    shared(Variable)                   a subterm with several copies, which are its occurrences
    subject(first | last)              which argument of a verb is its subject
Defines
    child(Node, Child)                 within(Node, Descendant)
    free(Node, Variable)               filler(Node, Filler)
    whole(Piece)                       the whole meaning
*%

#include "subsets.lp".             % the subsets of a conjunction, as nodes
#include "../theory/clauses.lp".   % clauses and their participants

% Given by the learner.
#defined root/1.  #defined type/2.  #defined argument/3.  #defined arity/2.  #defined role/3.
#defined constant/1.  #defined named/2.  #defined conjoined/1.  #defined application/1.
#defined variable/2.  #defined occurrence/2.  #defined bound/2.  #defined shared/1.
#defined subject/1.

% The children of a node are its arguments. Those of a conjunction are also the two sides of each split.
child(Node, Child)    :- argument(Node, Position, Child).
child(Node, Conjunct) :- split(Node, Conjunct, Rest).
child(Node, Rest)     :- split(Node, Conjunct, Rest).

% A node is within itself, and within each node above it.
within(Node, Node)  :- type(Node, Type).
within(Node, Below) :- child(Node, Child), within(Child, Below).

% A variable is free in a node that uses it, if its λ is above the node. In the(λx.dog(x)), x is free in dog(x),
% but not in the whole phrase. A shared subterm has no λ, so it is free wherever it is used.
uses(Node, Variable) :- within(Node, Below), occurrence(Below, Variable).
free(Node, Variable) :- uses(Node, Variable), bound(Variable, Body), within(Body, Node).
free(Node, Variable) :- uses(Node, Variable), shared(Variable).

% The filler of a node is the label that it has in a category. All occurrences of a variable have the same one.
filler(Node, Node)     :- type(Node, Type), not occurrence(Node, _).
filler(Node, Variable) :- occurrence(Node, Variable).

% The whole meaning is a function of the variables that are bound at its root: λx.λy.see(x, y) is
% fun(x, fun(y, see)). An outer variable has a lower number. Count is how many λs are still to be put in front.
abstracted(Root, Count) :- root(Root), Count = #count { Variable : bound(Variable, Root) }.
abstracted(fun(Variable, Body), Count - 1) :-
    abstracted(Body, Count), root(Root), bound(Variable, Root),
    Count = #count { Outer : bound(Outer, Root), Outer <= Variable }.
whole(Piece) :- abstracted(Piece, 0).
