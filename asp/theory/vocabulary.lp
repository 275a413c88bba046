%*! The types and constants that every corpus shares. All others come from the corpus.

A type is a string such as "e", or fun(Argument, Result).

Defines
    subtype(Narrow, Wide)    a Narrow may stand where a Wide is expected
    has_type(Constant, Type)
    connective(Constant)     its type is that of its arguments
    keeps_type(Constant)     with one argument, it has the type of that argument
    conjunction(Constant)    a connective whose arguments have no order or grouping
*%

% Asked for.
#defined conjunction/1.  #defined keeps_type/1.

subtype("v", "t").

has_type("unique",          fun(fun("e","t"), "e")).
has_type(("exists"; "all"), fun(fun("e","t"), "t")).

connective("not"; "and"; "or"; "implies").
conjunction("and").
