%*! The pieces of a meaning that a word may carry: step (9) of Steedman and Hockenmaier.

A piece is a connected part of the meaning. It is written as a type whose atoms are nodes: in
see(john, mary), numbered 0, 1, 2, the verb alone is fun(1, fun(2, 0)), and "see mary" is fun(1, 0).

Reads
    the meaning, as meaning.lp describes it
    value(constants_per_entry, _)    value(size_per_entry, _)
Defines
    piece(Top, Piece, Constants)     Top is its highest node
    whole(Piece)                     the whole meaning
*%

% Walk down from Top, from the last argument to the first. Todo is what remains to be seen.
% Taken has a bit for each variable that the piece already takes as an argument.
%    walk(Top, Todo, Piece, Constants, Holes, Taken)

walk(Top, open(Top, done), Top, 0, 0, 0) :- constant(Top).
walk(Top, open(Top, done), Top, 0, 0, 0) :- application(Top).

% A piece may be two conjuncts. One conjunct with its join is not a piece: see adjuncts.lp.
two_conjuncts(Node, Part, Rest) :- split(Node, Part, Rest), split(Node, Rest, Part), Part < Rest.
walk(Top, open(Rest, open(Part, done)), Top, 1, 0, 0) :- two_conjuncts(Top, Part, Rest),
                                                         value(constants_per_entry, Most), Most > 1.

% A conjunct under a λ of its own is no modifier, so there the join does go with the piece.
walk(Top, visit(Rest, visit(Part, done)), Top, 1, 0, 0) :- split(Top, Part, Rest), bound(_, Part).

% There is room for one more constant, or one more argument.
room(Constants, Holes) :- value(size_per_entry, Size), Constants = 0..Size, Holes = 0..Size - Constants - 1.

% Opening a node puts it in the piece. A join counts as a constant.
walk(Top, arguments(Node, Count, Todo), Piece, Constants + 1, Holes, Taken) :-
    walk(Top, open(Node, Todo), Piece, Constants, Holes, Taken), constant(Node), arity(Node, Count),
    room(Constants, Holes), value(constants_per_entry, Most), Constants < Most.
walk(Top, arguments(Node, Count, Todo), Piece, Constants, Holes, Taken) :-
    walk(Top, open(Node, Todo), Piece, Constants, Holes, Taken), application(Node), arity(Node, Count).
walk(Top, visit(Rest, visit(Part, Todo)), Piece, Constants + 1, Holes, Taken) :-
    walk(Top, open(Node, Todo), Piece, Constants, Holes, Taken), two_conjuncts(Node, Part, Rest),
    not bound(_, Node), room(Constants, Holes), value(constants_per_entry, Most), Constants < Most.
walk(Top, use(Variable, Todo), Piece, Constants, Holes, Taken) :-
    walk(Top, open(Node, Todo), Piece, Constants, Holes, Taken), occurrence(Node, Variable).

% A piece that binds a variable over a conjunction may take one conjunct, and leave the rest. That join is free.
walk(Top, cut(Rest, visit(Part, Todo)), Piece, Constants, Holes, Taken) :-
    walk(Top, open(Node, Todo), Piece, Constants, Holes, Taken), split(Node, Part, Rest), bound(_, Node).

walk(Top, visit(Child, arguments(Node, Position - 1, Todo)), Piece, Constants, Holes, Taken) :-
    walk(Top, arguments(Node, Position, Todo), Piece, Constants, Holes, Taken), argument(Node, Position, Child).
walk(Top, Todo, Piece, Constants, Holes, Taken) :-
    walk(Top, arguments(_, 0, Todo), Piece, Constants, Holes, Taken).

% Each node below is either opened, or cut off and left to other words.
walk(Top, open(Node, Todo), Piece, Constants, Holes, Taken) :-
    walk(Top, visit(Node, Todo), Piece, Constants, Holes, Taken).
walk(Top, cut(Node, Todo), Piece, Constants, Holes, Taken) :-
    walk(Top, visit(Node, Todo), Piece, Constants, Holes, Taken).
walk(Top, pass(Hole, Todo), fun(Hole, Piece), Constants, Holes + 1, Taken) :-
    walk(Top, cut(Node, Todo), Piece, Constants, Holes, Taken), hole(Top, Node, Hole),
    room(Constants, Holes).

% A hole is a function of the variables that the piece binds over it. It may also be a function of
% those that it shares with the rest of the piece, as the complement of a control verb is.
cuttable(Top, Node) :- within(Top, Node), Top != Node, not occurrence(Node, _).
binds(Top, Node, Variable) :- cuttable(Top, Node), free(Node, Variable), not free(Top, Variable).
passable(Top, Node, Variable) :- binds(Top, Node, Variable).
passable(Top, Node, Variable) :- cuttable(Top, Node), free(Node, Variable),
                                 occurrence(Other, Variable), within(Top, Other), not within(Node, Other).

hole(Top, Node, Node) :- cuttable(Top, Node), not binds(Top, Node, _).
hole(Top, Node, fun(X, Node)) :- passable(Top, Node, X), Z = X : binds(Top, Node, Z).
hole(Top, Node, fun(X, fun(Y, Node))) :- passable(Top, Node, X), binds(Top, Node, Y), X < Y,
                                         #false : binds(Top, Node, Z), Z != X, Z != Y.

walk(Top, use(Variable, pass(Hole, Todo)), Piece, Constants, Holes, Taken) :-
    walk(Top, pass(fun(Variable, Hole), Todo), Piece, Constants, Holes, Taken), variable(Variable, _).
walk(Top, Todo, Piece, Constants, Holes, Taken) :-
    walk(Top, pass(Node, Todo), Piece, Constants, Holes, Taken), type(Node, _).

% A variable that the piece uses and does not bind becomes one argument, however often it is used.
walk(Top, Todo, fun(Variable, Piece), Constants, Holes + 1, Taken + Bit) :-
    walk(Top, use(Variable, Todo), Piece, Constants, Holes, Taken), free(Top, Variable),
    variable(Variable, Bit), Taken & Bit = 0, room(Constants, Holes).
walk(Top, Todo, Piece, Constants, Holes, Taken) :-
    walk(Top, use(Variable, Todo), Piece, Constants, Holes, Taken), variable(Variable, Bit), Taken & Bit != 0.
walk(Top, Todo, Piece, Constants, Holes, Taken) :-
    walk(Top, use(Variable, Todo), Piece, Constants, Holes, Taken), variable(Variable, _), not free(Top, Variable).

piece(Top, Piece, Constants) :- walk(Top, done, Piece, Constants, _, _).

% The whole meaning is a function of the variables that are bound at its root, which are numbered inwards.
abstracted(Root, Count) :- root(Root), Count = #count { Variable : bound(Variable, Root) }.
abstracted(fun(Variable, Piece), Count - 1) :-
    abstracted(Piece, Count), root(Root), bound(Variable, Root),
    Count = #count { Outer : bound(Outer, Root), Outer <= Variable }.
whole(Piece) :- abstracted(Piece, 0).
