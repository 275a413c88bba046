%*! Normal form, after Eisner (1996): which nestings of rules say nothing new.

(A B) C, built by composing A with B, means the same as A (B C). Applying a raised argument to its functor
means the same as applying the functor. Such a derivation is dropped only where the other one is in the
forest too, so no restriction on the rules can make normal form lose a meaning. A combinator that is not
named here is not constrained.

Defines
    chain(Side, Rule)               Rule applies the meaning on Side to that of the other side
    redundant(Inner, Side, Outer)   Outer need not take, on Side, what Inner made
    commutes(Inner, Side, Outer)    nor need it, where Outer adds a conjunct or a raised phrase, and could come first
*%

% Asked for.
#defined redundant/3.  #defined commutes/3.

% Whether derivations that say nothing new are dropped.
default(normal_form, yes).

composition(left,  forward_composition;  left,  forward_crossed_composition).
composition(right, backward_composition; right, backward_crossed_composition).

chain(left,  forward_application).
chain(right, backward_application).
chain(Side, Rule) :- composition(Side, Rule).

redundant(Inner, Side, Outer) :- composition(Side, Inner), chain(Side, Outer), value(normal_form, yes).
redundant(forward_raising,  left,  forward_application)  :- value(normal_form, yes).
redundant(backward_raising, right, backward_application) :- value(normal_form, yes).

% Conjuncts have no grouping, so with one on each side of a phrase, either may be added first. The one that
% would cross an argument of the phrase goes first, so that the other can wait for that argument.
commutes(forward_application,  left,  backward_application)         :- value(normal_form, yes).
commutes(forward_composition,  left,  backward_crossed_composition) :- value(normal_form, yes).
commutes(backward_composition, right, forward_crossed_composition)  :- value(normal_form, yes).
