%*! The mapping from semantic types to categories, with their prior weights.

Reads
    piece(Top, Piece, Constants)    whole(Piece)    type(Node, Type)    subject(first | last)
    value(prior(_), Weight)
Defines
    primitive(Type, Name)              clausal(Type)
    category(Hole, Category)           what may fill a hole, or be a whole utterance
    order(Piece, Category, Order)      the transitive categories of (15) and (16)
    offered(Piece, Category, Prior)    Prior names a weight in grammar_rules.lp
*%

primitive("e", "NP").
primitive("t", "S").
primitive("v", "S").
primitive("q", "Sq").            % A question.
primitive(fun("e","t"), "N").

clausal("t"; "v"; "q").

% An atom of the corpus's own is a category of its own. Any other function that stands alone is a noun.
function(fun(A,B)) :- type(_, fun(A,B)).
category(Node, atom(Name,(),Node)) :- type(Node, Type), primitive(Type, Name).
category(Node, atom(Type,(),Node)) :- type(Node, Type), not primitive(Type, _), not function(Type).
category(Node, atom("N",(),Node))  :- type(Node, Type), not primitive(Type, _), function(Type).

% A function of a variable seeks it on either side, or is a primitive: λx.dog(x) can be an N.
abstraction(fun(X, Body))        :- hole(_, _, fun(X, Body)), variable(X, _).
abstraction(fun(X, Body))        :- whole(fun(X, Body)), variable(X, _).
abstraction(fun(X, Body))        :- abstraction(fun(_, fun(X, Body))).
category(fun(X, Body), fwd(Result,any,Argument); fun(X, Body), bwd(Result,any,Argument)) :-
    abstraction(fun(X, Body)), category(Body, Result), category(X, Argument), not restricted(X, Body).
category(fun(X, Body), Category) :- abstraction(fun(X, Body)), nominal(X, Body, Category).

nominal(X, Body, atom(Name,(),fun(X, Body))) :-
    free(Body, X), bound(X, _), type(X, A), type(Body, B), primitive(fun(A,B), Name).

% What a determiner binds is only ever a noun. So is a whole meaning that only lists the properties of a variable.
restrictor(X) :- bound(X, Body), argument(Node, _, Body), not clause(Node), nominal(X, Body, _).
restrictor(X) :- bound(X, Body), root(Body), conjoined(Body), nominal(X, Body, _),
                 free(Part, X) : argument(Body, _, Part).
restricted(X, Body) :- restrictor(X), nominal(X, Body, _).

% The arguments of a piece are ranked from the subject to the most oblique.
rest(Piece, 0, Piece)           :- piece(_, Piece, _).
rest(Piece, Count + 1, Rest)    :- rest(Piece, Count, fun(_, Rest)).
valency(Piece, Top, Count)      :- piece(Top, Piece, _), rest(Piece, Count, Top).
slot(Piece, Before + 1, Hole)     :- rest(Piece, Before, fun(Hole, _)), subject(first).
slot(Piece, Count - Before, Hole) :- rest(Piece, Before, fun(Hole, _)), subject(last), valency(Piece, _, Count).

% A category is built outwards from its result, and takes the arguments in any order and on either side.
% Used has a bit for each rank. Last is the side and rank of the outermost argument so far.
%    built(Piece, Category, Used, Last)
built(Piece, Result, 0, none) :-
    valency(Piece, Top, _), category(Top, Result), not threads(Piece, _, _), not stranding(Piece).
built(Piece, Result, 2**Rank, none) :-
    valency(Piece, Top, _), slot(Piece, Rank, X), nominal(X, Top, Result), not stranding(Piece).
built(Piece, Result, 2**Rank, none) :-
    valency(Piece, Top, _), threads(Piece, Rank, X), category(fun(X, Top), Result), not stranding(Piece).

% A piece that hands a variable on to a hole takes that variable last, as (S\NP)/(S\NP) and N/N do.
threads(Piece, Rank, X)  :- slot(Piece, Rank, X), slot(Piece, _, fun(X, _)), variable(X, _).
abstraction(fun(X, Top)) :- threads(Piece, _, X), valency(Piece, Top, _).

% A piece that keeps a shared variable from a hole needs substitution, which reaches two arguments deep.
stranding(Piece) :- slot(Piece, _, X), slot(Piece, _, Hole), free(Hole, X), slot(Piece, 3, _).

built(Piece, fwd(Result,any,Argument), Used + 2**Rank, (right, Rank)) :-
    built(Piece, Result, Used, Last), slot(Piece, Rank, Hole), Used & 2**Rank = 0,
    category(Hole, Argument), not unwieldy(Piece, Argument), not subject_first(Last, (right, Rank)).
built(Piece, bwd(Result,any,Argument), Used + 2**Rank, (left, Rank)) :-
    built(Piece, Result, Used, Last), slot(Piece, Rank, Hole), Used & 2**Rank = 0,
    category(Hole, Argument), not unwieldy(Piece, Argument), not subject_first(Last, (left, Rank)).

% A piece that takes a relation and two more arguments, as "most" does, takes nouns where it could take clauses.
% It would otherwise have a thousand categories.
as_noun(fun(X, Body), Noun) :- abstraction(fun(X, Body)), nominal(X, Body, Noun).
as_noun(fun(X, Rest), fwd(Noun,any,Argument); fun(X, Rest), bwd(Noun,any,Argument)) :-
    abstraction(fun(X, Rest)), as_noun(Rest, Noun), category(X, Argument).
unwieldy(Piece, Argument) :- slot(Piece, 3, _), slot(Piece, _, fun(_, fun(_, _))), slot(Piece, _, Hole),
                             as_noun(Hole, _), category(Hole, Argument), not as_noun(Hole, Argument).

% Between neighbours on opposite sides, the more oblique is taken first. This rules out (15b) and its like,
% which would give a second category to a word order that has one.
subject_first((left, Oblique), (right, Rank); (right, Oblique), (left, Rank)) :-
    slot(_, Oblique, _), Rank = 1..Oblique - 1.

% The transitive categories, (16) and (15b).
transitive(Piece, S, Subject, Object) :-
    valency(Piece, Top, 2), clause(Top), category(Top, S),
    slot(Piece, 1, First),  type(First, "e"),  category(First, Subject),
    slot(Piece, 2, Second), type(Second, "e"), category(Second, Object).

order(Piece, bwd(bwd(S,any,Subject),any,Object), sov) :- transitive(Piece, S, Subject, Object).
order(Piece, fwd(bwd(S,any,Subject),any,Object), svo) :- transitive(Piece, S, Subject, Object).
order(Piece, fwd(fwd(S,any,Object),any,Subject), vso) :- transitive(Piece, S, Subject, Object).
order(Piece, fwd(fwd(S,any,Subject),any,Object), vos) :- transitive(Piece, S, Subject, Object).
order(Piece, bwd(fwd(S,any,Subject),any,Object), ovs) :- transitive(Piece, S, Subject, Object).
order(Piece, bwd(bwd(S,any,Object),any,Subject), osv) :- transitive(Piece, S, Subject, Object).

offered(Piece, Category, Order) :- order(Piece, Category, Order).
offered(Piece, bwd(fwd(S,any,Object),any,Subject), subject_first) :- transitive(Piece, S, Subject, Object).
offered(Piece, fwd(bwd(S,any,Object),any,Subject), subject_first) :- transitive(Piece, S, Subject, Object).

offered(Piece, Category, plain) :-
    valency(Piece, _, Count), built(Piece, Category, 2**(Count + 1) - 2, _), not order(Piece, Category, _).
