%*! Scenes: what holds in them, what is true of them, and what might be said of them.

Facts and meanings are terms of one kind. A constant is a string, or a number if it is all digits.
f(a,b) is app(app("f","a"),"b"). A λ is lam(Body), and var(0) is the variable of the nearest one.

A theory of the world is more rules for holds/2: see variants/robot.lp.

Reads
    scene(Scene)    fact(Scene, Fact)
    typed(Constant, Type)          the corpus's signature, and the constants of its scenes
    reading(Fact)                  a fact that a theory reads, and that nobody talks about
Defines
    holds(Scene, Fact)    entity(Scene, Entity)
*%

#include "scenes/truth.lp".
#include "scenes/sayable.lp".

#defined scene/1.
#defined fact/2.
#defined typed/2.
#defined reading/1.

holds(Scene, Fact) :- fact(Scene, Fact), not reading(Fact).

mentioned(Scene, Fact)     :- holds(Scene, Fact).
mentioned(Scene, Function) :- mentioned(Scene, app(Function, _)).
mentioned(Scene, Argument) :- mentioned(Scene, app(_, Argument)).

entity(Scene, Entity) :- mentioned(Scene, Entity), typed(Entity, "e").
