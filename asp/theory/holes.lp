%*! What a word may leave for other words to say.

A word carries a connected piece of the meaning, whose highest node is its Top. Where the piece stops short of a
node below, it has a hole, which becomes an argument of the word. The verb of see(john, mary) has two holes.

A hole is written as its node, or as fun(Variable, Node) if the word takes that node as a function of a variable.

Reads
    within(Node, Descendant)    free(Node, Variable)    occurrence(Node, Variable)
Defines
    hole(Top, Node, Hole)       a piece under Top may leave Node out, and take Hole in its place
*%

% Any node below the top may be left out, except a bare variable, which no word could say.
omissible(Top, Node) :- within(Top, Node), Top != Node, not occurrence(Node, _).

% The piece binds a variable of that node if the λ is inside the piece, as "the" binds x in the(λx.dog(x)).
binds(Top, Node, Variable) :- omissible(Top, Node), free(Node, Variable), not free(Top, Variable).

% It hands such a variable on to the hole. It may also hand on one that is used elsewhere under its top.
% This is control: in want(x, go(x)), the verb can take λx.go(x), and supply its subject.
hands_on(Top, Node, Variable) :- binds(Top, Node, Variable).
hands_on(Top, Node, Variable) :-
    omissible(Top, Node), free(Node, Variable),
    occurrence(Elsewhere, Variable), within(Top, Elsewhere), not within(Node, Elsewhere).

% A hole is a function of at most two variables, which must include every one that the piece binds.

% mary, in see(john, mary)
hole(Top, Node, Node) :- omissible(Top, Node), not binds(Top, Node, _).

% λx.dog(x), in the(λx.dog(x))
hole(Top, Node, fun(Variable, Node)) :- hands_on(Top, Node, Variable), Bound = Variable : binds(Top, Node, Bound).

% λx.λy.near(x, y), in most(λx.λy.near(x, y))
hole(Top, Node, fun(Outer, fun(Inner, Node))) :-
    hands_on(Top, Node, Outer), binds(Top, Node, Inner), Outer < Inner,
    Bound = Inner : binds(Top, Node, Bound), Bound != Outer.
