%*! The categories that a piece of meaning may have as a word.

A category is built outwards from its result, with one slash for each hole. The holes may come in any order and
on either side, since it is the learner that must find the order of its language. For see(john, mary):

    S   with john and mary to go,      S\NP   with mary to go,      (S\NP)/NP   complete

Reads
    piece/3    takes/3    valency/3    without/3    category/2    nominal/3    order/3
    out_of_turn(Piece, Outer, Inner)    two neighbouring slashes that may not come in that order
Defines
    result(Label, Category)             what the category of a word may end in; adjuncts.lp adds modifiers
    offered(Piece, Category, plain)     plain names a prior weight in grammar_rules.lp
*%

% A category ends in that of its top, as a verb's ends in S. Or it ends in a noun, which accounts for the top and
% a variable at once: the piece λy.λx.mother(x, y) may be N/NP, with no slash for x.
result(Top, Category)     :- piece(Top, Piece, Constants), category(Top, Category).
result(fun(X, Top), Noun) :- nominal(X, Top, Noun).

% A piece threads a variable if it takes it and hands it on to a hole, as "want" does in want(x, go(x)).
threads(Piece, X) :- variable(X, _), takes(Piece, _, X), takes(Piece, Position, fun(X, Body)).

% It strands a variable if it takes it, and a hole needs it too but is not handed it. Only substitution can then
% give one argument to both, and substitution reaches two arguments deep. With three, the piece gets no category.
stranding(Piece) :- takes(Piece, 3, _), takes(Piece, _, X), takes(Piece, _, Hole), free(Hole, X).

%   built(Piece, Category, ToGo, Slash)
% ToGo is the piece without the holes that Category accounts for. Slash is the outermost one so far:
% right(Hole), left(Hole) or none.
built(Piece, Result, Piece, none) :-
    valency(Piece, Top, Count), result(Top, Result), not threads(Piece, _), not stranding(Piece).
built(Piece, Result, ToGo, none) :-
    valency(Piece, Top, Count), variable(X, _), result(fun(X, Top), Result), without(Piece, X, ToGo),
    not stranding(Piece).

% A threaded variable is taken last, as in (S\NP)/(S\NP) and N/N, so it belongs to the result.
abstraction(fun(X, Top)) :- threads(Piece, X), valency(Piece, Top, Count).
built(Piece, Result, ToGo, none) :-
    valency(Piece, Top, Count), threads(Piece, X), category(fun(X, Top), Result), without(Piece, X, ToGo),
    not stranding(Piece).

% Result  =>  Result/Argument
built(Piece, fwd(Result,any,Argument), Rest, right(Hole)) :-
    built(Piece, Result, ToGo, Inner), without(ToGo, Hole, Rest), category(Hole, Argument),
    not out_of_turn(Piece, right(Hole), Inner), not unwieldy(Piece, Argument), not reorders(right(Hole), Argument).

% Result  =>  Result\Argument
built(Piece, bwd(Result,any,Argument), Rest, left(Hole)) :-
    built(Piece, Result, ToGo, Inner), without(ToGo, Hole, Rest), category(Hole, Argument),
    not out_of_turn(Piece, left(Hole), Inner), not unwieldy(Piece, Argument), not reorders(left(Hole), Argument).

% S/(S\NP),  not  S/(S/NP)        A quantifier stands where its variable would, as a raised noun phrase does.
scope_hole(fun(X, Body)) :- scope(Top, X, Body).
scope_hole(Node)         :- bare_scope(Node).
reorders(right(Hole), fwd(S,any,NP)) :- scope_hole(Hole), category(Hole, fwd(S,any,NP)).
reorders(left(Hole),  bwd(S,any,NP)) :- scope_hole(Hole), category(Hole, bwd(S,any,NP)).

% A category is complete when only the top is left. Those of transitives.lp have priors of their own.
offered(Piece, Category, plain) :-
    valency(Piece, Top, Count), built(Piece, Category, Top, Slash), not order(Piece, Category, _).

% A piece with three holes, of which one is a relation, would have a thousand categories. "Most" is such a piece.
% So where it could take a noun or a clause, it takes only the noun: N and not S\NP, N/NP and not (S\NP)/NP.
as_noun(fun(X, Body), Noun) :- abstraction(fun(X, Body)), nominal(X, Body, Noun).
as_noun(fun(X, Body), (fwd(Noun,any,Argument); bwd(Noun,any,Argument))) :-
    abstraction(fun(X, Body)), as_noun(Body, Noun), category(X, Argument).
unwieldy(Piece, Argument) :-
    takes(Piece, 3, _), takes(Piece, Position, fun(X, fun(Y, Body))),
    takes(Piece, _, Hole), as_noun(Hole, Noun), category(Hole, Argument), not as_noun(Hole, Argument).
