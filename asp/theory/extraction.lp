%*! Extracting an argument that is not the one at the edge: "what did Emma send _ to Liam".

The argument beyond the gap is raised, and crosses over it. The slash that is left has the mode `gap`. Only a word
that seeks a clause with a gap can use it, so "Emma sent to Liam a cake" is not derived this way.

Reads
    sign(Category)    combine/4
Defines
    combine/4    blocked/3    worth_raising_over(Frame)
*%

harmonic(gap).

% (T/X)/Z  T\(T/X)  =>  T/[gap]Z
combine(backward_crossed_composition, fwd(fwd(T,M,X),N,Z), bwd(T,raised,fwd(T,M,X)), fwd(T,gap,Z)) :-
    sign(fwd(fwd(T,M,X),N,Z)), sign(bwd(T,raised,fwd(T,M,X))), crossing(N), raisable(X).

% T/(T\X)  (T\X)\Z  =>  T\[gap]Z
combine(forward_crossed_composition, fwd(T,raised,bwd(T,M,X)), bwd(bwd(T,M,X),N,Z), bwd(T,gap,Z)) :-
    sign(bwd(bwd(T,M,X),N,Z)), sign(fwd(T,raised,bwd(T,M,X))), crossing(N), raisable(X).

worth_raising_over(fwd(T,M,X)) :- spine(fwd(fwd(T,M,X),_,_)).
worth_raising_over(bwd(T,M,X)) :- spine(bwd(bwd(T,M,X),_,_)).

% Nothing fills the gap in place.
blocked(Rule, fwd(Y,gap,Z), Right) :- combine(Rule, fwd(Y,gap,Z), Right, Result), chain(left, Rule).
blocked(Rule, Left, bwd(Y,gap,Z))  :- combine(Rule, Left, bwd(Y,gap,Z), Result), chain(right, Rule).

% What seeks Y/Z takes Y/[gap]Z,
gapped_as(fwd(Y,gap,Z), fwd(Y,any,Z)) :- sign(fwd(Y,gap,Z)).
gapped_as(bwd(Y,gap,Z), bwd(Y,any,Z)) :- sign(bwd(Y,gap,Z)).
combine(forward_application,  fwd(X,M,Sought), Gapped, X) :- gapped_as(Gapped, Sought), sign(fwd(X,M,Sought)).
combine(backward_application, Gapped, bwd(X,M,Sought), X) :- gapped_as(Gapped, Sought), sign(bwd(X,M,Sought)).

% but only if it extracts. A raised phrase or an auxiliary would put the argument back on the wrong side.
blocked(forward_application, Seeker, Gapped) :-
    gapped_as(Gapped, Sought), combine(forward_application, Seeker, Gapped, Result), not extracts(Seeker, Gapped).
blocked(backward_application, Gapped, Seeker) :-
    gapped_as(Gapped, Sought), combine(backward_application, Gapped, Seeker, Result), not extracts(Seeker, Gapped).

% S/(S/NP),  a topic, which stands on the far side of its gap
extracts(fwd(atom(S,F,Top),M,fwd(Y,N,Z)), fwd(Y,gap,Z)) :- sign(fwd(Y,gap,Z)), sign(fwd(atom(S,F,Top),M,fwd(Y,N,Z))).
extracts(bwd(atom(S,F,Top),M,bwd(Y,N,Z)), bwd(Y,gap,Z)) :- sign(bwd(Y,gap,Z)), sign(bwd(atom(S,F,Top),M,bwd(Y,N,Z))).

% Sq/(S/NP)  and  (N\N)/(S/NP),  which make another kind of phrase of the clause
seeks_gapped(X, M, Seeker, Gapped) :-
    gapped_as(Gapped, Plain), Sought = (Gapped; Plain), sign(Seeker), Seeker = (fwd(X,M,Sought); bwd(X,M,Sought)).
extracts(Seeker, Gapped) :-
    seeks_gapped(X, M, Seeker, Gapped), M != raised, yields(X, Outer), yields(Gapped, Inner), Outer != Inner.

% A coordinator hands the gap on.
extracts(Seeker, Gapped) :- seeks_gapped(X, M, Seeker, Gapped), X = (Gapped; fwd(Gapped,_,_); bwd(Gapped,_,_)).
