%*! The structure of an observed meaning.

The meaning arrives as a tree of numbered nodes, with types but without its constants, so one answer serves
every meaning of the same shape. A constant that a rule file quotes is the exception: it is named.

Reads
    root(Node)                  type(Node, Type)
    argument(Node, Position, Child)    arity(Node, Count)
    constant(Node)              named(Node, Constant)
    conjoined(Node)             its arguments are conjuncts
    application(Node)           its first argument is a variable, applied to the others
    variable(Variable, Bit)     occurrence(Node, Variable)
    bound(Variable, Body)       a λ stands directly above Body
    shared(Variable)            a subterm with several copies, which are its occurrences
    subject(first | last)
Defines
    split(Conjunction, Part, Rest)     Part is one conjunct; group(Node, Mask) is the node of a subset of Node's
    child(Node, Child)          within(Node, Descendant)
    free(Node, Variable)
    clause(Node)                spans(Clause, Clause)      participant(Clause, Node)
*%

% Given by the learner.
#defined root/1.  #defined type/2.  #defined argument/3.  #defined arity/2.
#defined constant/1.  #defined named/2.  #defined conjoined/1.  #defined application/1.
#defined variable/2.  #defined occurrence/2.  #defined bound/2.  #defined shared/1.
#defined subject/1.

subset(Node, 2**Count - 1, Node)        :- conjoined(Node), arity(Node, Count).
subset(Node, 2**(Position - 1), Child)  :- conjoined(Node), argument(Node, Position, Child).
subset(Node, Mask, group(Node, Mask))   :- conjoined(Node), arity(Node, Count),
                                           Mask = 1..2**Count - 2, Mask & (Mask - 1) != 0.
type(group(Node, Mask), Type) :- subset(Node, Mask, group(Node, Mask)), type(Node, Type).

split(Whole, Part, Rest) :- subset(Node, Mask, Whole), argument(Node, Position, Part), Bit = 2**(Position - 1),
                            Bit & Mask = Bit, subset(Node, Mask - Bit, Rest).

child(Node, Child) :- argument(Node, _, Child).
child(Node, Child) :- split(Node, Child, _).
child(Node, Child) :- split(Node, _, Child).

within(Node, Node)  :- type(Node, _).
within(Node, Below) :- child(Node, Child), within(Child, Below).

uses(Node, Variable) :- within(Node, Below), occurrence(Below, Variable).
free(Node, Variable) :- uses(Node, Variable), bound(Variable, Body), within(Body, Node).
free(Node, Variable) :- uses(Node, Variable), shared(Variable).

% A clause spans the clauses that are reached from it through clauses alone.
clause(Node) :- type(Node, Type), clausal(Type), not variable(Node, _), not occurrence(Node, _).
spans(Clause, Clause) :- clause(Clause).
spans(Clause, Lower)  :- child(Clause, Child), clause(Clause), spans(Child, Lower).

% Its participants are the other arguments of those clauses.
filler(Node, Node)     :- type(Node, _), not occurrence(Node, _).
filler(Node, Variable) :- occurrence(Node, Variable).
participant(Clause, Filler) :- spans(Clause, Lower), argument(Lower, _, Node), not clause(Node),
                               filler(Node, Filler).
