%*! Which of two arguments on opposite sides a word takes first.

(S\NP)/NP and (S/NP)\NP can both say "john sees mary". One takes the object first, and the other the subject.
A word order needs only one category, so this file chooses, for each two neighbouring slashes. On a single side
there is nothing to choose, because there the order of the slashes is the order of the words.
A word takes its outermost argument first.

Reads
    takes(Piece, Position, Hole)    valency/3    fills_role(Piece, Hole)    subject(first | last)
Defines
    rank(Piece, Rank, Hole)             1 for the subject, and higher for more oblique arguments
    out_of_turn(Piece, Outer, Inner)    the slash Outer may not stand just outside Inner;
                                        each is right(Hole) or left(Hole)
*%

% Rank follows the order of the arguments in the meaning, from the end at which the corpus puts its subjects.
% A hole that fills a role has no rank, since give(agent: emma, theme: cake) could be written in any order.
rank(Piece, Position, Hole) :-
    subject(first), takes(Piece, Position, Hole), not fills_role(Piece, Hole).
rank(Piece, Count + 1 - Position, Hole) :-
    subject(last), takes(Piece, Position, Hole), not fills_role(Piece, Hole), valency(Piece, _, Count).

% (S\Subject)/Object,  not  (S/Object)\Subject        (S/Subject)\Object,  not  (S\Object)/Subject
% The more oblique argument is taken first. This rules out (15b) of Steedman and Hockenmaier, and its like.
out_of_turn(Piece, left(Subject), right(Object); Piece, right(Subject), left(Object)) :-
    rank(Piece, Lower, Subject), rank(Piece, Higher, Object), Lower < Higher.

% Where either of the two fills a role, rank cannot choose, and the side does.
unranked(Piece, Hole, Other; Piece, Other, Hole) :- fills_role(Piece, Hole), takes(Piece, _, Other), Other != Hole.

% Whether arguments with roles are taken on the right before the left. With no, the left comes first.
default(roles_right_first, yes).

% (S\Agent)/Theme  and  (S\Theme)/Agent,  not  (S/Theme)\Agent  or  (S/Agent)\Theme
out_of_turn(Piece, left(Outer), right(Inner)) :- unranked(Piece, Outer, Inner), value(roles_right_first, yes).
out_of_turn(Piece, right(Outer), left(Inner)) :- unranked(Piece, Outer, Inner), value(roles_right_first, no).
