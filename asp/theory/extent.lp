%*! How much of a meaning one word may carry: step (9) of Steedman and Hockenmaier.

A word carries a node, and for each argument of that node either leaves a hole or carries the argument too, in the
same way. What it then needs from outside is its holes, and the variables that it uses. Needs are written from left
to right, as nothing, one(Hole), one(Variable) or both(Needs, Needs). With the top see in see(john, mary):

    carries              needs         Constants   Holes
    see                  john, mary    1           2
    see mary             john          2           1
    john see             mary          2           1
    john see mary        nothing       3           0

Reads
    the meaning, as meaning.lp describes it
    hole(Top, Node, Hole)    value(constants_per_entry, _)    value(size_per_entry, _)
Defines
    extent(Top, Needs, Constants)         one choice of what to carry, from Top down
    small_enough(Constants, Arguments)    an entry may have so many of each
*%

small_enough(Constants, Arguments) :-
    value(size_per_entry, Size), Constants = 0..Size, Arguments = 0..Size - Constants,
    value(constants_per_entry, Most), Constants <= Most.

% A node that is left out is needed. So is a variable that the word must hand on to it.
omits(Node, one(Node))                       :- hole(Top, Node, Node).
omits(Node, both(one(X), one(fun(X, Body)))) :- hole(Top, Node, fun(X, Body)), variable(X, _).

% A word treats a node below its top in either way: it omits it, or carries it.
treats(Node, Needs, 0, 1)             :- omits(Node, Needs).
treats(Node, Needs, Constants, Holes) :- carries(Node, Needs, Constants, Holes).

% To carry an occurrence of a variable is to need the variable.
carries(Node, one(Variable), 0, 0) :- occurrence(Node, Variable).

% To carry a predicate is to treat each of its arguments. These are the totals up to some Position among them.
up_to(Node, 0, nothing, 1, 0) :- constant(Node).
up_to(Node, 0, nothing, 0, 0) :- application(Node).
up_to(Node, Position, both(Earlier, Needs), Constants + MoreConstants, Holes + MoreHoles) :-
    up_to(Node, Position - 1, Earlier, Constants, Holes),
    argument(Node, Position, Child), treats(Child, Needs, MoreConstants, MoreHoles),
    small_enough(Constants + MoreConstants, Holes + MoreHoles).
carries(Node, Needs, Constants, Holes) :- arity(Node, Last), up_to(Node, Last, Needs, Constants, Holes).

% Any predicate may be the top.
extent(Top, Needs, Constants) :- arity(Top, Last), up_to(Top, Last, Needs, Constants, Holes).

% A conjunction of two is carried like a predicate of two, and its "and" counts as a constant.
two_conjuncts(Node, First, Second) :- split(Node, First, Second), split(Node, Second, First), First < Second.
carries(Node, both(Left, Right), Constants, Holes) :-
    two_conjuncts(Node, First, Second), not bound(_, Node),
    treats(First, Left, LeftConstants, LeftHoles), treats(Second, Right, RightConstants, RightHoles),
    Constants = LeftConstants + 1 + RightConstants, Holes = LeftHoles + RightHoles, small_enough(Constants, Holes).

% Under a λ, a word treats one conjunct and omits the rest, and the "and" costs nothing.
% From the(λx.and(big(x), dog(x))), it may carry λP.the(λx.and(big(x), P(x))).
carries(Node, both(Left, Right), Constants, Holes + 1) :-
    split(Node, Conjunct, Rest), bound(_, Node),
    treats(Conjunct, Left, Constants, Holes), omits(Rest, Right), small_enough(Constants, Holes + 1).

% A conjunction is the top only if the word carries both conjuncts, as "puppy" may carry and(young(x), dog(x)).
% A word for one conjunct gets its "and" from its category: see adjuncts.lp.
extent(Top, both(Left, Right), Constants) :-
    two_conjuncts(Top, First, Second), value(constants_per_entry, Most), Most > 1,
    carries(First, Left, LeftConstants, LeftHoles), carries(Second, Right, RightConstants, RightHoles),
    Constants = LeftConstants + 1 + RightConstants, small_enough(Constants, LeftHoles + RightHoles).

% The exception is a conjunct under a λ of its own, as in and(λx.run(x), λx.fall(x)). It cannot be a modifier,
% so a word must be able to carry the "and" with either side left out.
extent(Top, both(Left, Right), Constants) :-
    split(Top, Conjunct, Rest), bound(_, Conjunct),
    treats(Conjunct, Left, LeftConstants, LeftHoles), treats(Rest, Right, RightConstants, RightHoles),
    Constants = LeftConstants + 1 + RightConstants, small_enough(Constants, LeftHoles + RightHoles).
