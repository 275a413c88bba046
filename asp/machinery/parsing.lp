%*! Parsing and producing. The signs are given: they are the categories that a chart has met so far.

Reads
    given(Category)    fresh(Category)      the signs, and those that have not been asked about before
    allowed/4    lifts/4
Defines
    step(Rule, Left, Right, Result)    lift(Rule, Category, Frame, Result)
*%

% Given by a chart, or asked for.
#defined given/1.  #defined fresh/1.  #defined step/4.  #defined lift/4.

sign(Category)  :- given(Category).
frame(Category) :- given(Category).

step(Rule, Left, Right, Result) :- allowed(Rule, Left, Right, Result), fresh(Left).
step(Rule, Left, Right, Result) :- allowed(Rule, Left, Right, Result), fresh(Right).

lift(Rule, Category, Frame, Result) :- lifts(Rule, Category, Frame, Result), fresh(Category).
lift(Rule, Category, Frame, Result) :- lifts(Rule, Category, Frame, Result), fresh(Frame).
