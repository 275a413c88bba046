%*! The categories of a transitive verb: (16) and (15b) of Steedman and Hockenmaier.

Each order of subject, verb and object has its own prior weight, which grammar_rules.lp gives.

Reads
    valency(Piece, Top, Count)    rank(Piece, Rank, Hole)    category(Hole, Category)    clause(Node)
Defines
    order(Piece, Category, Order)      Order is sov, svo, vso, vos, ovs or osv
    offered(Piece, Category, Prior)    Prior is the order, or subject_first
*%

% A piece is transitive if it makes a clause of two entities, a subject and an object.
% A hole that fills a role has no rank, so it is neither. The categories of its piece are plain.
transitive(Piece, S, Subject, Object) :-
    valency(Piece, Top, 2), clause(Top), category(Top, S),
    rank(Piece, 1, First),  type(First, "e"),  category(First, Subject),
    rank(Piece, 2, Second), type(Second, "e"), category(Second, Object).

% SOV  (S\Subject)\Object        VSO  (S/Object)/Subject        OVS  (S/Subject)\Object
% SVO  (S\Subject)/Object        VOS  (S/Subject)/Object        OSV  (S\Object)\Subject
order(Piece, bwd(bwd(S,any,Subject),any,Object), sov) :- transitive(Piece, S, Subject, Object).
order(Piece, fwd(bwd(S,any,Subject),any,Object), svo) :- transitive(Piece, S, Subject, Object).
order(Piece, fwd(fwd(S,any,Object),any,Subject), vso) :- transitive(Piece, S, Subject, Object).
order(Piece, fwd(fwd(S,any,Subject),any,Object), vos) :- transitive(Piece, S, Subject, Object).
order(Piece, bwd(fwd(S,any,Subject),any,Object), ovs) :- transitive(Piece, S, Subject, Object).
order(Piece, bwd(bwd(S,any,Object),any,Subject), osv) :- transitive(Piece, S, Subject, Object).

offered(Piece, Category, Order) :- order(Piece, Category, Order).

% (S/Object)\Subject  and  (S\Object)/Subject
% These are (15b) and its mirror image, second categories for SVO and OVS. Their default weight is 0.
offered(Piece, bwd(fwd(S,any,Object),any,Subject), subject_first) :- transitive(Piece, S, Subject, Object).
offered(Piece, fwd(bwd(S,any,Object),any,Subject), subject_first) :- transitive(Piece, S, Subject, Object).
