%*! Islands: the phrases that nothing crosses into or out of.

Reads
    combine(Rule, Left, Right, Result)
Defines
    blocked(Rule, Left, Right)    a combination that the grammar forbids
*%

% A crossed rule never cancels a nominal. If it did, the parts of a noun phrase would scramble.
default(island("NP"; "N"), yes).
island(Name) :- value(island(Name), yes).

blocked(Rule, Left, bwd(atom(Name,F,Node),N,Z)) :-
    combine(Rule, Left, bwd(atom(Name,F,Node),N,Z), Result), island(Name),
    Rule = (forward_crossed_composition; forward_crossed_substitution).
blocked(Rule, fwd(atom(Name,F,Node),N,Z), Right) :-
    combine(Rule, fwd(atom(Name,F,Node),N,Z), Right, Result), island(Name),
    Rule = (backward_crossed_composition; backward_crossed_substitution).

% Nor does a crossed rule take what is left of a raised noun phrase, S/(S\NP), once it has composed with
% a modifier. The noun phrase would change places with its neighbour.
blocked(Rule, fwd(atom(S,E,Top),M,bwd(T,K,atom(Name,F,Node))), Right) :-
    combine(Rule, fwd(atom(S,E,Top),M,bwd(T,K,atom(Name,F,Node))), Right, Result), island(Name),
    crossing(M), Rule = forward_crossed_composition.
blocked(Rule, Left, bwd(atom(S,E,Top),M,fwd(T,K,atom(Name,F,Node)))) :-
    combine(Rule, Left, bwd(atom(S,E,Top),M,fwd(T,K,atom(Name,F,Node))), Result), island(Name),
    crossing(M), Rule = backward_crossed_composition.

% Substitution does not share a modifier between two noun phrases, as if it had been said of each.
blocked(forward_substitution, Left, fwd(Y,N,bwd(atom(Name,F,A),M,atom(Name,G,B)))) :-
    combine(forward_substitution, Left, fwd(Y,N,bwd(atom(Name,F,A),M,atom(Name,G,B))), Result), island(Name).
blocked(backward_substitution, bwd(Y,N,fwd(atom(Name,F,A),M,atom(Name,G,B))), Right) :-
    combine(backward_substitution, bwd(Y,N,fwd(atom(Name,F,A),M,atom(Name,G,B))), Right, Result), island(Name).

% Nor does it share a noun between two determiners.
blocked(Rule, Left, fwd(Y,N,atom("N",F,Node))) :-
    combine(Rule, Left, fwd(Y,N,atom("N",F,Node)), Result), island("N"), Rule = forward_substitution.
blocked(Rule, bwd(Y,N,atom("N",F,Node)), Right) :-
    combine(Rule, bwd(Y,N,atom("N",F,Node)), Right, Result), island("N"), Rule = backward_substitution.

% A learner analyses a meaning in parts, if it has more constants than this. In see(john, the(big(dog))) it first
% sees the(big(dog)) alone, and then see(john, X). No entry reaches from one part into another, and nothing is
% extracted from a part. With 0, meanings stay whole.
default(window, 4).

% A phrase of this type is a part, if it has no free variable and more constants than this. With 0, it never is.
% But it stays with a function that makes another such phrase of it alone, as in father(mother(john)).
default(apart("e"), 1).

% So is any phrase in one of these places. A subject often moves out of a conjunct, and out of the clause that is the
% only argument of an auxiliary, so those are cut last.
default(apart(argument),      Window)     :- value(window, Window).
default(apart(conjunct),      2 * Window) :- value(window, Window).
default(apart(only_argument), 3 * Window) :- value(window, Window).
