%*! Fronted words: topics and wh-words.

A fronted word takes the main clause with a gap where the word belongs. The verb keeps its usual category, so
"what did you see" is no evidence that objects come first. Each category has a mirror image, for the end of a clause.

Reads
    piece(Top, Piece, Constants)    category(Node, Category)    participant(Clause, Node)    operator/3
    value(constants_per_entry, _)
Defines
    offered(Piece, Category, topic | fronted)    these name prior weights in grammar_rules.lp
*%

% A participant can move if it is complete in itself: it is no variable, has none free, and is under no λ of its own.
movable(Clause, Node) :- participant(Clause, Node), not variable(Node, _), not free(Node, _), not bound(_, Node).

%   fronts(Node, Piece, Category, Added, Prior)
% The phrase for Node, once fronted, has that Piece and Category. It carries Added constants besides its own.

% mary  :=  S/(S/NP),  as in "mary, john saw"
% A topic adds nothing. With the inner slash the other way, this would be plain type-raising.
fronts(Node, Node, (fwd(S,any,fwd(S,any,Gap)); bwd(S,any,bwd(S,any,Gap))), 0, topic) :-
    root(Root), movable(Root, Node), category(Root, S), category(Node, Gap).

% what  :=  Sq/(S/NP)        who  :=  Sq/(S\NP)
% A wh-word also carries the operator at the root, which is the question. Its gap may be on either side.
gapped(Clause, Node, (fwd(S,any,Gap); bwd(S,any,Gap))) :-
    root(Root), operator(Root, Clause, Added), movable(Clause, Node),
    category(Clause, S), category(Node, Gap).
fronts(Node, fun(fun(Node, Clause), Root), (fwd(S,any,Gapped); bwd(S,any,Gapped)), Added, fronted) :-
    root(Root), operator(Root, Clause, Added), gapped(Clause, Node, Gapped), category(Root, S).

% The word may be the whole fronted phrase, as "what" is.
offered(Piece, Category, Prior) :-
    fronts(Node, Piece, Category, Added, Prior), piece(Node, Node, Own),
    value(constants_per_entry, Most), Own + Added <= Most.

% what  :=  Sq/(S/NP) : λP.P
% Where a question is written as a bare λ, the wh-word has no constant. It only makes a question of the gap.
asks(fun(X, Body), atom(Name,(),fun(X, Body))) :- whole(fun(X, Body)), primitive("q", Name).
goal(Question) :- asks(Whole, Question).
offered(fun(Whole, Whole), (fwd(Question,any,Gapped); bwd(Question,any,Gapped)), fronted) :-
    asks(Whole, Question), category(Whole, Gapped).

% which  :=  (Sq/(S/NP))/N
% Or it may be the head of the phrase, and first take one argument, on either side.
offered(fun(Hole, Piece), (fwd(Category,any,Argument); bwd(Category,any,Argument)), Prior) :-
    fronts(Node, Piece, Category, Added, Prior), piece(Node, fun(Hole, Node), Own), category(Hole, Argument),
    value(constants_per_entry, Most), Own + Added <= Most.
