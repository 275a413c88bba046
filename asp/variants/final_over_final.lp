%*! The Final-over-Final Condition (Biberauer, Holmberg and Roberts 2014).

Among verbs and auxiliaries, a head that follows its complement never takes one in which a head precedes its own.
Of the six orders of an auxiliary, a verb and its object, that excludes [[V O] Aux]. An adverb of the category
(S\NP)\(S\NP) cannot be told from an auxiliary, and is bound by it too.
*%

#include "../../grammar_rules.lp".

history(head_initial).

% The condition holds within one projection, so a verb may follow a phrase that a determiner or a preposition opens.
verbal(Category) :- yields(Category, Name), Name != "NP", Name != "N", Name != "PP".

% A raised phrase is no head, and nor is a quantifier, S/(S\NP) or S\(S/NP).
no_head(Category) :- sign(Category), Category = (fwd(T,raised,X); bwd(T,raised,X)).
no_head(Category) :- sign(Category), Category = (fwd(atom(_,_,_),_,bwd(_,_,_)); bwd(atom(_,_,_),_,fwd(_,_,_))).

% A verbal head takes what follows it. An object that is raised over such a head counts as taken.
marks(Rule, Head, Right, head_initial) :-
    combine(Rule, Head, Right, _), chain(left, Rule), verbal(Head), not no_head(Head).
marks(backward_raising, Object, none, head_initial) :- raise(backward_raising, Object, _, Result), verbal(Result).

% The mark is seen as far up as the verbal projection goes, and not above a noun phrase.
keeps(Rule, Result, head_initial) :- combine(Rule, _, _, Result), verbal(Result).

refuses(Rule, Complement, Head, left, head_initial) :-
    combine(Rule, Complement, Head, _), chain(right, Rule), verbal(Head), not no_head(Head).
