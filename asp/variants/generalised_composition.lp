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

composition(left,  (forward_crossed_composition_2;  forward_composition_3;  forward_crossed_composition_3)).
composition(right, (backward_crossed_composition_2; backward_composition_3; backward_crossed_composition_3)).

commutes(Inner, left,  backward_crossed_composition) :- composition(left,  Inner), value(normal_form, yes).
commutes(Inner, right, forward_crossed_composition)  :- composition(right, Inner), value(normal_form, yes).

% As at the first order, a crossed rule cancels no island, and an analysis that does without it is preferred.
crossable(Y) :- yields(Y, Name), not island(Name).
default(penalty(forward_crossed_composition_2; backward_crossed_composition_2;
                forward_crossed_composition_3; backward_crossed_composition_3), 10).

% A cluster of verbs is a constituent, though it is no single verb with some of its arguments.
constituent(Result) :- made(Result).
