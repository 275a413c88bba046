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

has_gap(fwd(Y,gap,Z), left,  fwd(Y,any,Z)) :- sign(fwd(Y,gap,Z)).
has_gap(bwd(Y,gap,Z), right, bwd(Y,any,Z)) :- sign(bwd(Y,gap,Z)).

% Nothing fills the gap in place.
blocked(Rule, Gapped, Right) :- has_gap(Gapped, left,  Plain), combine(Rule, Gapped, Right, Result), chain(left, Rule).
blocked(Rule, Left, Gapped)  :- has_gap(Gapped, right, Plain), combine(Rule, Left, Gapped, Result), chain(right, Rule).

% What seeks Y/Z may take Y/[gap]Z,
sought_as(Gapped, (Gapped; Plain)) :- has_gap(Gapped, Side, Plain).
seeker(fwd(X,M,Sought), Gapped) :- sought_as(Gapped, Sought), sign(fwd(X,M,Sought)).
seeker(bwd(X,M,Sought), Gapped) :- sought_as(Gapped, Sought), sign(bwd(X,M,Sought)).

combine(forward_application,  fwd(X,M,Y), Gapped, X) :- extracts(fwd(X,M,Y), Gapped).
combine(backward_application, Gapped, bwd(X,M,Y), X) :- extracts(bwd(X,M,Y), Gapped).

% but only if it extracts. A raised phrase or an auxiliary would put the argument back on the wrong side.
blocked(forward_application, Seeker, Gapped) :-
    seeker(Seeker, Gapped), not extracts(Seeker, Gapped), Seeker = fwd(_,_,_).
blocked(backward_application, Gapped, Seeker) :-
    seeker(Seeker, Gapped), not extracts(Seeker, Gapped), Seeker = bwd(_,_,_).

% S/(S/NP)    A topic extracts. It stands on the far side of its gap.
extracts(Seeker, Gapped) :-
    seeker(Seeker, Gapped), Seeker = (fwd(atom(S,F,N),M,fwd(Y,K,Z)); bwd(atom(S,F,N),M,bwd(Y,K,Z))).

% Sq/(S\NP)  and  (N\N)/(S/NP)    So does a word that makes another kind of phrase of the clause.
extracts(Seeker, Gapped) :-
    seeker(Seeker, Gapped), Seeker = (fwd(X,M,Y); bwd(X,M,Y)), M != raised,
    ends_in(X, Outer), ends_in(Gapped, Inner), Outer != Inner.

% A coordinator hands the gap on.
extracts(Seeker, Gapped) :-
    seeker(Seeker, Gapped), Seeker = (fwd(X,M,Y); bwd(X,M,Y)), X = (Gapped; fwd(Gapped,K,Z); bwd(Gapped,K,Z)).

% The primitive that one of these categories is, once it has all its arguments.
ending(Seeker; Gapped) :- seeker(Seeker, Gapped).
ending(X)              :- ending(fwd(X,M,Y); bwd(X,M,Y)).
ends_in(atom(Name,F,Node), Name) :- ending(atom(Name,F,Node)).
ends_in(Category, Name)          :- ending(Category), Category = (fwd(X,M,Y); bwd(X,M,Y)), ends_in(X, Name).
