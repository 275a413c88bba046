%*! Composition, harmonic and crossed, into functors of two and three arguments. Dutch verb clusters need it. *%

#include "second_order_composition.lp".

% X/Y  (Y\Z)\W  =>  (X\Z)\W
combinator(forward_crossed_composition_2, ">B2x", "\\f g w z.f(g(w,z))").
combine(forward_crossed_composition_2, fwd(X,M,Y), bwd(bwd(Y,N,Z),K,W), bwd(bwd(X,N,Z),K,W)) :-
    sign(fwd(X,M,Y)), sign(bwd(bwd(Y,N,Z),K,W)), crossing(M), crossing(N), crossable(Y).

% (Y/Z)/W  X\Y  =>  (X/Z)/W
combinator(backward_crossed_composition_2, "<B2x", "\\g f w z.f(g(w,z))").
combine(backward_crossed_composition_2, fwd(fwd(Y,N,Z),K,W), bwd(X,M,Y), fwd(fwd(X,N,Z),K,W)) :-
    sign(bwd(X,M,Y)), sign(fwd(fwd(Y,N,Z),K,W)), crossing(M), crossing(N), crossable(Y).

% X/Y  (Y\Z)/W  =>  (X\Z)/W        With this, a cluster of any length is built from its first verb on.
combinator(forward_mixed_composition_2, ">B2m", "\\f g w z.f(g(w,z))").
combine(forward_mixed_composition_2, fwd(X,M,Y), fwd(bwd(Y,N,Z),K,W), fwd(bwd(X,N,Z),K,W)) :-
    sign(fwd(X,M,Y)), sign(fwd(bwd(Y,N,Z),K,W)), crossing(M), crossing(N), crossable(Y).

% (Y/Z)\W  X\Y  =>  (X/Z)\W
combinator(backward_mixed_composition_2, "<B2m", "\\g f w z.f(g(w,z))").
combine(backward_mixed_composition_2, bwd(fwd(Y,N,Z),K,W), bwd(X,M,Y), bwd(fwd(X,N,Z),K,W)) :-
    sign(bwd(X,M,Y)), sign(bwd(fwd(Y,N,Z),K,W)), crossing(M), crossing(N), crossable(Y).

% X/Y  ((Y/Z)/W)/V  =>  ((X/Z)/W)/V
combinator(forward_composition_3, ">B3", "\\f g v w z.f(g(v,w,z))").
combine(forward_composition_3, fwd(X,M,Y), fwd(fwd(fwd(Y,N,Z),K,W),J,V), fwd(fwd(fwd(X,N,Z),K,W),J,V)) :-
    sign(fwd(X,M,Y)), sign(fwd(fwd(fwd(Y,N,Z),K,W),J,V)), harmonic(M), harmonic(N).

% ((Y\Z)\W)\V  X\Y  =>  ((X\Z)\W)\V
combinator(backward_composition_3, "<B3", "\\g f v w z.f(g(v,w,z))").
combine(backward_composition_3, bwd(bwd(bwd(Y,N,Z),K,W),J,V), bwd(X,M,Y), bwd(bwd(bwd(X,N,Z),K,W),J,V)) :-
    sign(bwd(X,M,Y)), sign(bwd(bwd(bwd(Y,N,Z),K,W),J,V)), harmonic(M), harmonic(N).

% X/Y  ((Y\Z)\W)\V  =>  ((X\Z)\W)\V
combinator(forward_crossed_composition_3, ">B3x", "\\f g v w z.f(g(v,w,z))").
combine(forward_crossed_composition_3, fwd(X,M,Y), bwd(bwd(bwd(Y,N,Z),K,W),J,V), bwd(bwd(bwd(X,N,Z),K,W),J,V)) :-
    sign(fwd(X,M,Y)), sign(bwd(bwd(bwd(Y,N,Z),K,W),J,V)), crossing(M), crossing(N), crossable(Y).

% ((Y/Z)/W)/V  X\Y  =>  ((X/Z)/W)/V
combinator(backward_crossed_composition_3, "<B3x", "\\g f v w z.f(g(v,w,z))").
combine(backward_crossed_composition_3, fwd(fwd(fwd(Y,N,Z),K,W),J,V), bwd(X,M,Y), fwd(fwd(fwd(X,N,Z),K,W),J,V)) :-
    sign(bwd(X,M,Y)), sign(fwd(fwd(fwd(Y,N,Z),K,W),J,V)), crossing(M), crossing(N), crossable(Y).

crossed(left,  (forward_crossed_composition_2;  forward_mixed_composition_2;  forward_crossed_composition_3)).
crossed(right, (backward_crossed_composition_2; backward_mixed_composition_2; backward_crossed_composition_3)).

composition(left, forward_composition_3; right, backward_composition_3).
composition(Side, Rule)  :- crossed(Side, Rule).
excludes(harmonic, Rule) :- crossed(Side, Rule).

commutes(Inner, left,  backward_crossed_composition) :- composition(left,  Inner), value(normal_form, yes).
commutes(Inner, right, forward_crossed_composition)  :- composition(right, Inner), value(normal_form, yes).

% As at the first order, a crossed rule cancels no island, and an analysis that does without it is preferred.
crossable(Y) :- yields(Y, Name), not island(Name).
default(penalty(Rule), 10) :- crossed(Side, Rule).

% A cluster of verbs is a constituent, though it is no single verb with some of its arguments.
constituent(Result) :- made(Result).

% The noun phrases of a clause stand apart from its verb, so an embedded clause is not analysed apart so soon.
set(apart(argument), 12).

% (S\NP)/[cluster]S    A verb that never takes a whole clause takes only a word, or a cluster of words.
crossing(cluster).
excludes(cluster, (forward_application; backward_application)).

history(phrasal).
unlearned(phrasal).
clusters(Rule, Left, Right, right) :- combine(Rule, Left, Right, Result), chain(left,  Rule), Left  = fwd(X,cluster,Y).
clusters(Rule, Left, Right, left)  :- combine(Rule, Left, Right, Result), chain(right, Rule), Right = bwd(X,cluster,Y).
marks(Rule, Left, Right, phrasal)  :- combine(Rule, Left, Right, Result), not clusters(Rule, Left, Right, _).
marks(Rule, Category, none, phrasal) :- raise(Rule, Category, Frame, Result).
refuses(Rule, Left, Right, Side, phrasal) :- clusters(Rule, Left, Right, Side).
