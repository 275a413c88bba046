%*! Categories for words that do not stand beside what they apply to.

Reads
    piece(Top, Piece, Constants)    category(Node, Category)    participant(Clause, Node)
Defines
    offered(Piece, Category, Prior)
*%

% An operator on a clause may take the clause before one of its noun phrases is there, and pass that
% noun phrase on. This is the auxiliary (S\NP)/(S\NP) and the adverb (S\NP)\(S\NP).
operator(Top, Clause, Constants) :- piece(Top, fun(Clause, Top), Constants), clause(Top), clause(Clause).

modifies(fun(Clause, Top), fwd(Outer,any,NP), fwd(Inner,any,NP);
         fun(Clause, Top), bwd(Outer,any,NP), bwd(Inner,any,NP)) :-
    operator(Top, Clause, _), participant(Clause, Node), type(Node, "e"),
    category(Top, Outer), category(Clause, Inner), category(Node, NP),
    within(Body, Top) : bound(Node, Body).

offered(Piece, fwd(Outer,any,Inner), modifier) :- modifies(Piece, Outer, Inner).
offered(Piece, bwd(Outer,any,Inner), modifier) :- modifies(Piece, Outer, Inner).

% A fronted word takes the main clause with a gap where the word belongs. The verb keeps its usual
% category, so "what did you see" is no evidence that objects come first.
movable(Clause, Node) :- participant(Clause, Node), not variable(Node, _), not free(Node, _), not bound(_, Node).

% Fronting alone: S/(S/NP). With the slashes the other way, this would be plain type-raising.
fronts(Node, Node, fwd(S,any,fwd(S,any,Gap)), 0, topic;
       Node, Node, bwd(S,any,bwd(S,any,Gap)), 0, topic) :-
    root(Root), movable(Root, Node), category(Root, S), category(Node, Gap).

% Fronting that also carries an operator, as a wh-word carries the question: Sq/(S/NP) and Sq/(S\NP).
gapped(Clause, Node, fwd(S,any,Gap); Clause, Node, bwd(S,any,Gap)) :-
    root(Root), operator(Root, Clause, _), movable(Clause, Node), category(Clause, S), category(Node, Gap).
fronts(Node, fun(fun(Node, Clause), Root), fwd(S,any,Gapped), Constants, fronted;
       Node, fun(fun(Node, Clause), Root), bwd(S,any,Gapped), Constants, fronted) :-
    root(Root), operator(Root, Clause, Constants), gapped(Clause, Node, Gapped), category(Root, S).

% The word is the whole fronted phrase ("what"), or its head ("which").
offered(Piece, Category, Prior) :-
    fronts(Node, Piece, Category, Outer, Prior), piece(Node, Node, Inner),
    value(constants_per_entry, Most), Outer + Inner <= Most.
offered(fun(Hole, Piece), fwd(Category,any,Argument), Prior;
        fun(Hole, Piece), bwd(Category,any,Argument), Prior) :-
    fronts(Node, Piece, Category, Outer, Prior), piece(Node, fun(Hole, Node), Inner), category(Hole, Argument),
    value(constants_per_entry, Most), Outer + Inner <= Most.
