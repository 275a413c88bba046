%*! Settings that a variant can change without copying the grammar.

Reads
    default(Name, Value)   the value in grammar_rules.lp
    set(Name, Value)       the value in a file that includes it
Defines
    value(Name, Value)     the value in force
*%

% Left for a variant to derive.
#defined set/2.

value(Name, Value) :- set(Name, Value).
value(Name, Value) :- default(Name, Value), not set(Name, _).
