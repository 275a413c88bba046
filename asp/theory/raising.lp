%*! Unary rules. The default grammar has type-raising alone, and that is lexicalised: T is never free.

A phrase is raised only over a functor that the lexicon supplies for the same utterance. A rule that needs no
such frame is unary(Rule, Category, Result):

    combinator(bare_noun, "N>NP", "\\p.some(p)").
    unary(bare_noun, atom("N",F,Node), atom("NP",F,Node)) :- sign(atom("N",F,Node)).

Reads
    sign(Category)
    frame(Category)                    the category of a word, or what is left of a phrase after some arguments
Defines
    combinator(Rule, Symbol, Meaning)
    raise(Rule, Category, Frame, Result)
    type_raising(Rule)                 the rule only turns an argument into a functor over its own functor
*%

% So many unary rules may apply one after another, to any phrase or to the whole utterance.
default(unary_depth, 3).

type_raising(forward_raising; backward_raising).

% The raised slash has a mode of its own. It is harmonic, so raising preserves word order. It is exact, so a raised
% phrase cannot get by without a feature that its functor asks for.
harmonic(raised).
default(exact(raised), yes).

% Whether a primitive category may be raised.
default(raisable("NP"; "PP"), yes).
raisable(atom(Name,F,Node)) :- sign(atom(Name,F,Node)), value(raisable(Name), yes), not shared(Node).

% X  =>  T/(T\X)
combinator(forward_raising, ">T", "\\a f.f(a)").
raise(forward_raising, X, bwd(T,M,X), fwd(T,raised,bwd(T,M,X))) :- frame(bwd(T,M,X)), raisable(X).

% X  =>  T\(T/X)
combinator(backward_raising, "<T", "\\a f.f(a)").
raise(backward_raising, X, fwd(T,M,X), bwd(T,raised,fwd(T,M,X))) :- frame(fwd(T,M,X)), raisable(X).

% Raising does the work of the opposite application, so it would undo switching that off.
disabled(forward_raising)  :- disabled(backward_application).
disabled(backward_raising) :- disabled(forward_application).
