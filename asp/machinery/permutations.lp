%*! In which orders does a grammar derive a sequence of categories? `blicket permutations` adds this to its rules.

An order is a number whose digits are the elements, so 2413 is the second element, then the fourth, and so on.

Reads
    element(Digit, Category)    one fact for each way in which the slashes of an element may point
    sought(Category)            what the whole sequence must come to
    step/4    lift/4
Defines
    derivable(Order)
*%

#defined element/2.  #defined sought/1.  #defined derivable/1.

% Used has a bit for each element. Scale is 10 to the power of their number.
%    joined(Category, Used, Scale, Order)
joined(Category, 2**Digit, 10, Digit) :- element(Digit, Category).
joined(Result, Used + More, Scale * Shift, First * Shift + Second) :-
    step(_, Left, Right, Result), covers(Left, Used), covers(Right, More), Used & More = 0,
    stretch(Left, Used, Scale, First), stretch(Right, More, Shift, Second).

% As in a chart, a stretch is raised at most once, over what is left of some element.
left_over(Category) :- element(_, Category).
left_over(Result)   :- left_over(fwd(Result,_,_); bwd(Result,_,_)).

stretch(Category, Used, Scale, Order) :- joined(Category, Used, Scale, Order).
stretch(Result, Used, Scale, Order)   :-
    joined(Category, Used, Scale, Order), lift(_, Category, Frame, Result), left_over(Frame).
covers(Category, Used) :- stretch(Category, Used, _, _).

given(Category) :- covers(Category, _).
given(Category) :- left_over(Category).
fresh(Category) :- covers(Category, _).

derivable(Order) :- joined(Category, 2**(Count + 1) - 2, _, Order), sought(Category), last_element(Count).
last_element(Digit) :- element(Digit, _), not element(Digit + 1, _).
