%*! The holes of a piece, one by one.

A piece is a nested term, such as fun(john, fun(mary, see)). These predicates spare the theory from taking it
apart. A variable that the piece takes as an argument counts as one of its holes.

Reads
    piece(Top, Piece, Constants)    hole(Top, Node, Hole)    role(Node, Position, Name)
Defines
    takes(Piece, Position, Hole)    john is at 1, and mary at 2
    valency(Piece, Top, Count)      it has Count holes
    without(Piece, Hole, Rest)      without mary, it is fun(john, see); without john too, it is its top, see
    fills_role(Piece, Hole)         the hole is an argument that has a role
*%

% Rest is what follows the first Count holes.
after_holes(Piece, 0, Piece)        :- piece(Top, Piece, Constants).
after_holes(Piece, Count + 1, Rest) :- after_holes(Piece, Count, fun(Hole, Rest)).

takes(Piece, Count + 1, Hole) :- after_holes(Piece, Count, fun(Hole, Rest)).
valency(Piece, Top, Count)    :- piece(Top, Piece, Constants), after_holes(Piece, Count, Top).

% Holes may be taken away in any order.
remainder(Piece) :- piece(Top, Piece, Constants).
remainder(Rest)  :- without(Piece, Hole, Rest).
without(fun(Hole, Rest), Hole, Rest)                :- remainder(fun(Hole, Rest)).
without(fun(First, Others), Hole, fun(First, Rest)) :- remainder(fun(First, Others)), without(Others, Hole, Rest).

has_role(Child) :- role(Node, Position, _), argument(Node, Position, Child).
fills_role(Piece, Hole) :- has_role(Node), hole(_, Node, Hole), takes(Piece, _, Hole).

% A variable fills the role of an occurrence in the piece itself, but not of one inside a hole.
fills_role(Piece, Variable) :-
    has_role(Occurrence), occurrence(Occurrence, Variable), takes(Piece, _, Variable),
    valency(Piece, Top, _), within(Top, Occurrence),
    not within(Node, Occurrence) : takes(Piece, _, Hole), hole(Top, Node, Hole).
