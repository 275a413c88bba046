%*! A theory of the world for a robot, which reports states and contact, and sees no events.

    state(b, active, 3)   at time 3, b is in the state `active`
    touch(a, b, 2)        at time 2, a and b are in contact, and a made it

An entity becomes something when it is in a state that it was not in when it was last seen. Whatever
touched it just before is the cause. After a delay, nothing is: this is the contrast of Kline et al.
*%

#include "grammar_rules.lp".

% The longest time from a contact to a change that it causes.
default(delay, 1).

state(Scene, X, State, Time) :- fact(Scene, app(app(app("state",X),State),Time)).
touch(Scene, X, Y, Time)     :- fact(Scene, app(app(app("touch",X),Y),Time)).

reading("state"; "touch").
reading(app(app(app("state",X),State),Time)) :- state(_, X, State, Time).
reading(app(app(app("touch",X),Y),Time))     :- touch(_, X, Y, Time).

seen(Scene, X, Time) :- state(Scene, X, _, Time).
changes(Scene, X, State, Time) :-
    state(Scene, X, State, Time), seen(Scene, X, Before), Before < Time, not state(Scene, X, State, Before),
    #false : seen(Scene, X, Between), Before < Between, Between < Time.

holds(Scene, app(app("become",X),State)) :- changes(Scene, X, State, _).
holds(Scene, app(app("contact",X),Y))    :- touch(Scene, X, Y, _).
holds(Scene, app(app("cause",X),app(app("become",Y),State))) :-
    touch(Scene, X, Y, Then), changes(Scene, Y, State, Time), value(delay, Delay), Then <= Time, Time <= Then + Delay.

% The corpus declares its states, as in "active": "state". These are the events that the theory adds.
typed("become",  fun("e",fun("state","v")))  :- scene(_).
typed("contact", fun("e",fun("e","v")))      :- scene(_).
typed("cause",   fun("e",fun("v","v")))      :- scene(_).
