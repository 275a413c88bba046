%*! Harmonic composition into a functor of two arguments. *%

#include "../../grammar_rules.lp".

% X/Y  (Y/Z)/W  =>  (X/Z)/W
combinator(forward_composition_2, ">B2", "\\f g w z.f(g(w,z))").
combine(forward_composition_2, fwd(X,M,Y), fwd(fwd(Y,N,Z),K,W), fwd(fwd(X,N,Z),K,W)) :-
    sign(fwd(X,M,Y)), sign(fwd(fwd(Y,N,Z),K,W)), harmonic(M), harmonic(N).

% (Y\Z)\W  X\Y  =>  (X\Z)\W
combinator(backward_composition_2, "<B2", "\\g f w z.f(g(w,z))").
combine(backward_composition_2, bwd(bwd(Y,N,Z),K,W), bwd(X,M,Y), bwd(bwd(X,N,Z),K,W)) :-
    sign(bwd(X,M,Y)), sign(bwd(bwd(Y,N,Z),K,W)), harmonic(M), harmonic(N).

% Normal form treats them as it does first-order composition.
composition(left, forward_composition_2; right, backward_composition_2).
commutes(forward_composition_2,  left,  backward_crossed_composition) :- value(normal_form, yes).
commutes(backward_composition_2, right, forward_crossed_composition)  :- value(normal_form, yes).
