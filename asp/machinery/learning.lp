%*! Learning. The signs grow from the entries that the pieces of one meaning may have.

Reads
    offered(Piece, Category, Prior)    unlicensed(Piece, Category)
    written(Piece, Category)           an entry of the starting lexicon, as a piece of this meaning
    fitted(Category)                   a sign as it is once its features fit a neighbour's
    supplies_constant(Rule)            the rule's meaning has a constant, which must be found in this meaning
    allowed/4    lifts/4    constituent(Category)    worth_raising_over(Frame)
Defines
    entry(Piece, Category, Weight)     holophrase(Piece, Category)    goal(Category)
    spine(Category)                    what is left of an entry after some of its arguments, or none
    made(Category)                     a rule makes it, whether or not the learner keeps it
    step(Rule, Left, Right, Result)    lift(Rule, Category, Frame, Result)
*%

% Given by the learner, left for a variant to derive, or asked for.
#defined written/2.  #defined fitted/1.  #defined supplies_constant/1.
#defined unlicensed/2.  #defined holophrase/2.  #defined goal/1.

licensed(Piece, Category, Weight) :-
    offered(Piece, Category, Prior), value(prior(Prior), Weight), Weight > 0, not unlicensed(Piece, Category).

entry(Piece, Category, Weight) :- licensed(Piece, Category, Weight).
entry(Piece, Category, Weight) :-
    written(Piece, Category), not licensed(_, Category, _), value(written_prior, Weight), Weight > 0.

goal(Category) :- whole(Piece), category(Piece, Category).

% The whole utterance may be an entry whatever the size of its meaning. A meaning with shared copies
% also arrives without sharing, and has its holophrase there.
holophrase(Piece, Category) :-
    whole(Piece), category(Piece, Category), not entry(_, Category, _), not shared(_),
    not unlicensed(Piece, Category).

lexical(Category) :- entry(Piece, Category, Weight).
lexical(Category) :- stands_for(Modifier, Category).
lexical(Category) :- fitted(Category).

spine(Category) :- lexical(Category).
spine(Result)   :- spine(fwd(Result,M,Y); bwd(Result,M,Y)).

sign(Category)  :- lexical(Category).
frame(Category) :- spine(Category).

made(Result) :- combine(Rule, Left, Right, Result), not disabled(Rule), root(Root).
sign(Result) :- made(Result), constituent(Result).

step(Rule, Left, Right, Result) :- allowed(Rule, Left, Right, Result), sign(Result), root(Root).

% The labels of what these rules make are found from their meanings. It comes back as fitted/1.
step(Rule, Left, Right, Result)    :- allowed(Rule, Left, Right, Result), supplies_constant(Rule).
lift(Rule, Category, none, Result) :- lifts(Rule, Category, Frame, Result), not type_raising(Rule), root(Root).

% Type-raising followed by application says nothing new, so it is tried only where it could compose.
raised(Rule, Category, Frame, Result) :-
    lifts(Rule, Category, Frame, Result), type_raising(Rule), worth_raising_over(Frame).
lift(Rule, Category, Frame, Result) :- raised(Rule, Category, Frame, Result).
sign(Result)                        :- raised(Rule, Category, Frame, Result).
