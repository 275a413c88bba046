%*! Second-order crossed composition, which a cluster of three Dutch verbs needs. *%

#include "grammar_rules.lp".

% X/Y  (Y\Z)\W  =>  (X\Z)\W
combinator(forward_crossed_composition_2, ">B2x", "\\f g w z.f(g(w,z))").
combine(forward_crossed_composition_2, fwd(X,crossed,Y), bwd(bwd(Y,N,Z),K,W), bwd(bwd(X,N,Z),K,W)) :-
    sign(fwd(X,crossed,Y)), sign(bwd(bwd(Y,N,Z),K,W)), crossing(N).
