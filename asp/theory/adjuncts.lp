%*! Conjuncts as modifiers.

A conjunction is built one conjunct at a time. Each is an adjunct of those that are there already, its host:

    big := N/N : λP.λx.and(P(x), big(x))        today := S\S : λp.and(p, today)

The "and" belongs to the category and not to the piece, so "in" has one meaning in "is in the box" and in "toy in
the box". An entry does not know how much it will modify. It seeks the label host(Conjunction), and yields the label
joined(Conjunction, Conjunct, Name). hosts.lp lets these stand for each subset of the conjuncts.

Reads
    adjunct(Conjunction, Conjunct, Joined)    stage(Conjunction, Label)
    category/2    nominal/3    restrictor/1   free/2
Defines
    in_form(Label, Form, Category)            the category of a conjunction or a part of it, in each form
    adjoins(Conjunct, Outer, Inner)           it takes a host of the form Inner, and yields the form Outer
    modifier(Conjunct, Outer, Inner, Category)    form_over(Form, X)
    result(Label, Category)                   which functors.lp makes the categories of words from
*%

#include "../machinery/hosts.lp".   % what an adjunct's labels stand for
#include "linkers.lp".              % words that mean only "and"

% A host, with or without its adjunct, has one of four forms. Three of them are functions of a variable X.
%    plain  S        noun(X)  N        right(X)  S/NP        left(X)  S\NP
form_over((noun(X); right(X); left(X)), X) :- variable(X, _).

in_form(Label, plain, atom(Name,(),Label))           :- stage(Node, Label), category(Node, atom(Name,(),Node)).
in_form(Label, noun(X), atom(Name,(),fun(X, Label))) :- stage(Node, Label), nominal(X, Node, atom(Name,_,_)).
in_form(Label, right(X), fwd(Result,any,Argument); Label, left(X), bwd(Result,any,Argument)) :-
    stage(Node, Label), in_form(Label, plain, Result), free(Node, X), not restrictor(X), category(X, Argument).

% N/N  and  (S\NP)\(S\NP)
% A conjunct that has a variable in common with another hands it on, so the host keeps its form.
in_common(Node, X) :- adjunct(Node, One, _), adjunct(Node, Other, _), One < Other, free(One, X), free(Other, X).
adjoins(Conjunct, Form, Form) :- adjunct(Node, Conjunct, _), free(Conjunct, X), in_common(Node, X), form_over(Form, X).

% S\S
% A conjunct that has none in common is independent, and modifies a plain host.
independent(Conjunct) :- adjunct(Node, Conjunct, _), not in_common(Node, X) : free(Conjunct, X).
adjoins(Conjunct, plain, plain) :- independent(Conjunct).

% (S/NP)\S
% If it has a variable of its own, the two together may go on to seek that.
adjoins(Conjunct, (right(X); left(X)), plain) :- independent(Conjunct), free(Conjunct, X).

% Both/Host  and  Both\Host
% An adjunct may stand on either side of its host.
modifier(Conjunct, Outer, Inner, (fwd(Both,any,Host); bwd(Both,any,Host))) :-
    adjoins(Conjunct, Outer, Inner), adjunct(Node, Conjunct, Joined),
    in_form(Joined, Outer, Both), in_form(host(Node), Inner, Host).

% in  :=  (S\S)/NP  or  (N\N)/NP
% The category of a word at the top of a conjunct may end in the modifier. N\N accounts for the variable too.
result(Conjunct, Modifier)         :- modifier(Conjunct, plain, plain, Modifier).
result(fun(X, Conjunct), Modifier) :- modifier(Conjunct, Outer, Inner, Modifier), form_over(Outer, X).
