%*! Which rules a language lets a word use: the slash modes of Baldridge (2002), as something to learn.

A learner is offered slashes that any rule may use. It notes which rules each one needed, and then gives it the
narrowest mode that allows them. So "think" becomes (S\NP)/.S, which no subject can be extracted across.

Reads
    primitive(Type, Name)    clausal(Type)
Defines
    moded(Name)              a slash that seeks this primitive, with or without its arguments, learns a mode
    excludes(Mode, Rule)     a slash that has needed this rule cannot have this mode
*%

% Asked for.
#defined excludes/2.

% Whether a learner narrows the modes of slashes that seek a clause.
default(learned_modes, yes).
moded(Name) :- value(learned_modes, yes), primitive(Type, Name), clausal(Type).

excludes(harmonic, (forward_crossed_composition;  backward_crossed_composition;
                    forward_crossed_substitution; backward_crossed_substitution)).
