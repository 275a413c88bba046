%*! The pieces of a meaning that a word may carry, each written as a type.

extent.lp chooses what a word carries, and says what it then needs. This file writes those needs, from left to
right, as the arguments of a type whose atoms are nodes. Saved models rest on that order.

    meaning                    the word carries    Piece
    see(john, mary)            see                 fun(john, fun(mary, see))
    see(john, mary)            see mary            fun(john, see)
    the(λx.dog(x))             the                 fun(fun(x, dog), the)
    λx.want(x, go(x))          want                fun(x, fun(fun(x, go), want)), or fun(x, fun(go, want))

Reads
    extent(Top, Needs, Constants)    small_enough/2    hole(Top, Node, Hole)    free(Node, Variable)
Defines
    piece(Top, Piece, Constants)     Top is its highest node
*%

#include "../theory/holes.lp".    % what a word may leave for other words to say
#include "../theory/extent.lp".   % how much of a meaning one word may carry

% The needs of each extent are counted, and numbered from 1 at the left.
needs(Needs)       :- extent(Top, Needs, Constants).
needs(Left; Right) :- needs(both(Left, Right)).

need_count(nothing, 0).
need_count(one(Need), 1)                      :- needs(one(Need)).
need_count(both(Left, Right), Before + After) :-
    needs(both(Left, Right)), need_count(Left, Before), need_count(Right, After).

need(one(Need), 1, Need)                         :- needs(one(Need)).
need(both(Left, Right), Position, Need)          :- needs(both(Left, Right)), need(Left, Position, Need).
need(both(Left, Right), Before + Position, Need) :-
    needs(both(Left, Right)), need_count(Left, Before), need(Right, Position, Need).

% A piece can take as an argument one of its own holes, or a variable that is bound above it.
open_in(Top, Hole)     :- hole(Top, Node, Hole).
open_in(Top, Variable) :- free(Top, Variable).

% A variable is met without an argument if the piece binds it itself, or takes it at a later use.
met(Top, Needs, Position) :-
    extent(Top, Needs, Constants), need(Needs, Position, Variable), variable(Variable, _), not free(Top, Variable).
met(Top, Needs, Position) :-
    extent(Top, Needs, Constants), need(Needs, Position, Variable), variable(Variable, _),
    need(Needs, Later, Variable), Position < Later.

% Type is what the needs after Position make of Top, and it has Count arguments.
type_after(Top, Needs, Last, Top, 0) :- extent(Top, Needs, Constants), need_count(Needs, Last).
type_after(Top, Needs, Position - 1, Type, Count) :-
    type_after(Top, Needs, Position, Type, Count), met(Top, Needs, Position).
type_after(Top, Needs, Position - 1, fun(Need, Type), Count + 1) :-
    type_after(Top, Needs, Position, Type, Count), not met(Top, Needs, Position),
    need(Needs, Position, Need), open_in(Top, Need).

piece(Top, Piece, Constants) :-
    extent(Top, Needs, Constants), type_after(Top, Needs, 0, Piece, Count), small_enough(Constants, Count).
