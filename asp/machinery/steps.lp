%*! The steps that the grammar allows among some signs. Learning, parsing and producing all ask this file.

Reads
    combine/4    raise/4    unary/3    blocked/3    disabled(Rule)
Defines
    allowed(Rule, Left, Right, Result)
    lifts(Rule, Category, Frame, Result)    the Frame of a rule that needs none is `none`
    yields(Category, Name)                  the primitive that a sign or a result is, once it has all its arguments
*%

% Left for a variant to derive, or to read.
#defined disabled/1.  #defined unary/3.  #defined yields/2.

allowed(Rule, Left, Right, Result) :-
    combine(Rule, Left, Right, Result), not disabled(Rule), not blocked(Rule, Left, Right).

lifts(Rule, Category, Frame, Result) :-
    raise(Rule, Category, Frame, Result), not disabled(Rule), not blocked(Rule, Category, none).
lifts(Rule, Category, none, Result) :-
    unary(Rule, Category, Result), not disabled(Rule), not blocked(Rule, Category, none).

leftover(Category) :- sign(Category).
leftover(Result)   :- combine(_, _, _, Result).
leftover(Result)   :- lifts(_, _, _, Result).
leftover(Result)   :- leftover(fwd(Result,_,_); bwd(Result,_,_)).

yields(atom(Name,F,Node), Name) :- leftover(atom(Name,F,Node)).
yields(fwd(X,M,Y), Name)        :- leftover(fwd(X,M,Y)), yields(X, Name).
yields(bwd(X,M,Y), Name)        :- leftover(bwd(X,M,Y)), yields(X, Name).
