%*! The grammar with no combinator disabled and no combination blocked.

`blicket why-not` adds this to the rules, to find the step that a sentence lacks.

Reads
    fresh(Category)    combine/4    raise/4    unary/3
Defines
    step(Rule, Left, Right, Result)    lift(Rule, Category, Frame, Result)
*%

step(Rule, Left, Right, Result) :- fresh(Left),  combine(Rule, Left, Right, Result).
step(Rule, Left, Right, Result) :- fresh(Right), combine(Rule, Left, Right, Result).

lift(Rule, Category, Frame, Result) :- given(Category), raise(Rule, Category, Frame, Result).
lift(Rule, Category, none, Result)  :- given(Category), unary(Rule, Category, Result).
