%*! The mapping from semantic types to categories.

This file gives a category to each part of a meaning that stands alone, as an argument or as the whole utterance.
The files that it includes build the categories of words from those. In atom(Name, Features, Node), Node is the
part of the meaning that the atom stands for.

Reads
    the meaning, as meaning.lp describes it
    hole(Top, Node, Hole)           whole(Piece)
Defines
    primitive(Type, Name)           clausal(Type)
    category(Hole, Category)        what may fill a hole, or be a whole utterance
    abstraction(fun(X, Body))       λX.Body needs a category
    nominal(X, Body, Category)      λX.Body may be a primitive, as a noun is
    restrictor(X)                   a function of X may be nothing else
*%

#include "../machinery/valency.lp".   % the holes of a piece, one by one
#include "functors.lp".               % the categories of a word with arguments
#include "obliqueness.lp".            % which of two arguments it takes first
#include "transitives.lp".            % the six orders of subject, verb and object

primitive("e", "NP").           % An entity.
primitive("t", "S").            % A truth value.
primitive("v", "S").            % An event.
primitive("q", "Sq").           % A question.
primitive(fun("e","t"), "N").   % A property.

% The types of clauses.
clausal("t"; "v"; "q").

% A node has the primitive category of its type. Failing that, a simple type that the corpus brings is a category
% of its own, and a function that stands without its arguments is a noun.
function(fun(From, To)) :- type(Node, fun(From, To)).
category(Node, atom(Name,(),Node)) :- type(Node, Type), primitive(Type, Name), not bare_scope(Node).
category(Node, atom(Type,(),Node)) :- type(Node, Type), not primitive(Type, _), not function(Type).
category(Node, atom("N",(),Node))  :- type(Node, Type), not primitive(Type, _), function(Type).

% A hole or a whole meaning may be an abstraction, λX.Body, and so may the body of an abstraction.
abstraction(fun(X, Body)) :- variable(X, _), hole(Top, Node, fun(X, Body)).
abstraction(fun(X, Body)) :- variable(X, _), whole(fun(X, Body)).
abstraction(fun(X, Body)) :- abstraction(fun(Outer, fun(X, Body))).

% In every(dog, λx.run(x)), the second argument is the scope. It is a clause with a gap, and never a noun.
scope(Top, Body)    :- clause(Top), constant(Top), arity(Top, 2), argument(Top, 2, Body),
                       argument(Top, 1, Noun), not type(Noun, "e").
scope(Top, X, Body) :- scope(Top, Body), bound(X, Body), clause(Body).

% So it is in every(dog, run). With no variable to label, the functor as a whole stands for the node.
bare_scope(Node) :- scope(Top, Node), constant(Node), type(Node, fun("e","t")).
category(Node, (fwd(S,any,NP); bwd(S,any,NP))) :-
    bare_scope(Node), primitive("t", Clause), primitive("e", Phrase),
    S = atom(Clause,(),applied(Node)), NP = atom(Phrase,(),applied(Node)).

% λx.dog(x)  :=  N
% An abstraction is nominal if its own type has a primitive category.
nominal(X, Body, atom(Name,(),fun(X, Body))) :-
    free(Body, X), bound(X, _), type(X, From), type(Body, To), primitive(fun(From, To), Name), not scope(_, X, Body).
category(fun(X, Body), Noun) :- abstraction(fun(X, Body)), nominal(X, Body, Noun).

% Some are only ever nominal. One is what a determiner binds, as in the(λx.dog(x)). The other is a whole meaning
% that just lists properties of its variable, as λx.and(big(x), dog(x)) does.
restrictor(X) :- bound(X, Body), nominal(X, Body, Noun), argument(Determiner, Position, Body),
                 not clause(Determiner).
restrictor(X) :- bound(X, Body), nominal(X, Body, Noun), root(Body), conjoined(Body),
                 free(Conjunct, X) : argument(Body, _, Conjunct).
only_nominal(X, Body) :- restrictor(X), nominal(X, Body, Noun).

% λx.run(x)  :=  S/NP  or  S\NP
% Any other abstraction may seek its variable, on either side.
category(fun(X, Body), (fwd(Result,any,Argument); bwd(Result,any,Argument))) :-
    abstraction(fun(X, Body)), not only_nominal(X, Body), category(Body, Result), category(X, Argument).
