%*! Settings that a variant can change without copying the grammar.

Reads
    default(Name, Value)   the value in grammar_rules.lp
    set(Name, Value)       the value in a file that includes it
    choice(Name, Value)    the values that it may have, where they are a few names
Defines
    value(Name, Value)     the value in force
*%

% Left for a variant to derive, or asked for.
#defined set/2.  #defined choice/2.

value(Name, Value) :- set(Name, Value).
value(Name, Value) :- default(Name, Value), not set(Name, _).
