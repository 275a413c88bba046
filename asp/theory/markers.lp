%*! Markers: words without a constant, such as a case particle, a complementiser or a passive auxiliary.

A learner considers one on either side of each argument, and of a verb phrase whose subject has a role. It is offered
without features, as NP\NP. The learner counts which entries come with which markers, and writes that on both:

    ga   :=  NP[marked=ga]\NP[marked=none]                    runs   :=  S\NP[marked=ga]
    was  :=  (S[marked=none]\NP)/(S[marked=was]\NP)           eaten  :=  S[marked=was]\NP

Reads
    bears(Node, Attribute, Value)    category(Node, Category)    role(Node, Position, Name)
Defines
    marker(Category)    offered(Piece, Category, marker)    blocked/3
*%

% Asked for.
#defined marker/1.

% With 0, a learner considers no markers.
default(prior(marker), 1).

% The attribute that says which marker a phrase has, or still needs.
default(marker_attribute, "marked").

% An argument.
markable(Node, Category) :-
    bears(Node, Attribute, Value), Attribute = ("case"; "clause"), not root(Node), not variable(Node, _),
    category(Node, Category).

% A verb phrase. Where arguments have roles, any of them may be the subject, and a language may say which.
markable(fun(Subject, Verb), (fwd(S,any,NP); bwd(S,any,NP))) :-
    role(Verb, Position, _), argument(Verb, Position, Node), filler(Node, Subject), type(Subject, "e"),
    clause(Verb), category(Verb, S), category(Subject, NP).

% X/X  and  X\X
% The slash is harmonic, so a phrase can be extracted past a complementiser, or from under a preposition.
offered(fun(Phrase, Phrase), (fwd(X,harmonic,X); bwd(X,harmonic,X)), marker) :- markable(Phrase, X).
marker(Category) :- offered(Piece, Category, marker).

% But a marker does not hand its phrase to a second place, as substitution would: "ann ga o sees".
blocked(Rule, Left, fwd(Y,harmonic,Z)) :-
    Rule = forward_substitution, combine(Rule, Left, fwd(Y,harmonic,Z), Result), Y = atom(Name,F,A), Z = atom(Name,G,B).
blocked(Rule, bwd(Y,harmonic,Z), Right) :-
    Rule = backward_substitution, combine(Rule, bwd(Y,harmonic,Z), Right, Result), Y = atom(Name,F,A), Z = atom(Name,G,B).
