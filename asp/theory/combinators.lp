%*! The combinators. Each is stated once, for learning, parsing and producing.

A category is fwd(X, Mode, Y) for X/Y, bwd(X, Mode, Y) for X\Y, or atom(Name, Features, Node).
The Mode of a slash says which rules may use it. In learning, Node is the part of the meaning that
the atom stands for, so matching categories also matches meanings.

Reads
    sign(Category)                       a category that some stretch of words may have
Defines
    combinator(Rule, Symbol, Meaning)    Meaning takes the meaning on the left, then the one on the right
    combine(Rule, Left, Right, Result)
    harmonic(Mode)    crossing(Mode)     the modes that the harmonic rules may use, and the crossed ones
    penalty(Rule, Factor)                each use divides the weight of a derivation by Factor
*%

% Asked for.
#defined combinator/3.  #defined penalty/2.

% Application may use a slash of any mode. A name that is in neither list is a mode for application alone.
harmonic(any; harmonic).
crossing(any; crossed).

% X/Y  Y  =>  X
combinator(forward_application, ">", "\\f a.f(a)").
combine(forward_application, fwd(X,M,Y), Y, X) :- sign(fwd(X,M,Y)), sign(Y).

% Y  X\Y  =>  X
combinator(backward_application, "<", "\\a f.f(a)").
combine(backward_application, Y, bwd(X,M,Y), X) :- sign(bwd(X,M,Y)), sign(Y).

% X/Y  Y/Z  =>  X/Z
combinator(forward_composition, ">B", "\\f g z.f(g(z))").
combine(forward_composition, fwd(X,M,Y), fwd(Y,N,Z), fwd(X,N,Z)) :-
    sign(fwd(X,M,Y)), sign(fwd(Y,N,Z)), harmonic(M), harmonic(N).

% Y\Z  X\Y  =>  X\Z
combinator(backward_composition, "<B", "\\g f z.f(g(z))").
combine(backward_composition, bwd(Y,N,Z), bwd(X,M,Y), bwd(X,N,Z)) :-
    sign(bwd(X,M,Y)), sign(bwd(Y,N,Z)), harmonic(M), harmonic(N).

% X/Y  Y\Z  =>  X\Z
combinator(forward_crossed_composition, ">Bx", "\\f g z.f(g(z))").
combine(forward_crossed_composition, fwd(X,M,Y), bwd(Y,N,Z), bwd(X,N,Z)) :-
    sign(fwd(X,M,Y)), sign(bwd(Y,N,Z)), crossing(M), crossing(N).

% Y/Z  X\Y  =>  X/Z
combinator(backward_crossed_composition, "<Bx", "\\g f z.f(g(z))").
combine(backward_crossed_composition, fwd(Y,N,Z), bwd(X,M,Y), fwd(X,N,Z)) :-
    sign(bwd(X,M,Y)), sign(fwd(Y,N,Z)), crossing(M), crossing(N).

% (X/Y)/Z  Y/Z  =>  X/Z
combinator(forward_substitution, ">S", "\\f g z.f(z,g(z))").
combine(forward_substitution, fwd(fwd(X,M,Y),K,Z), fwd(Y,N,Z), fwd(X,N,Z)) :-
    sign(fwd(fwd(X,M,Y),K,Z)), sign(fwd(Y,N,Z)), harmonic(M), harmonic(N).

% Y\Z  (X\Y)\Z  =>  X\Z
combinator(backward_substitution, "<S", "\\g f z.f(z,g(z))").
combine(backward_substitution, bwd(Y,N,Z), bwd(bwd(X,M,Y),K,Z), bwd(X,N,Z)) :-
    sign(bwd(bwd(X,M,Y),K,Z)), sign(bwd(Y,N,Z)), harmonic(M), harmonic(N).

% (X/Y)\Z  Y\Z  =>  X\Z
combinator(forward_crossed_substitution, ">Sx", "\\f g z.f(z,g(z))").
combine(forward_crossed_substitution, bwd(fwd(X,M,Y),K,Z), bwd(Y,N,Z), bwd(X,N,Z)) :-
    sign(bwd(fwd(X,M,Y),K,Z)), sign(bwd(Y,N,Z)), crossing(M), crossing(N).

% Y/Z  (X\Y)/Z  =>  X/Z
combinator(backward_crossed_substitution, "<Sx", "\\g f z.f(z,g(z))").
combine(backward_crossed_substitution, fwd(Y,N,Z), fwd(bwd(X,M,Y),K,Z), fwd(X,N,Z)) :-
    sign(fwd(bwd(X,M,Y),K,Z)), sign(fwd(Y,N,Z)), crossing(M), crossing(N).

% The crossed rules permute, so an analysis that does without them is preferred.
default(penalty(forward_crossed_composition;  backward_crossed_composition;
                forward_crossed_substitution; backward_crossed_substitution), 10).
penalty(Rule, Factor) :- value(penalty(Rule), Factor).
