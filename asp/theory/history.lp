%*! Constraints that see how a phrase was built. The default grammar has none; variants/final_over_final.lp has one.

A step can leave a mark on what it makes, and a later step can refuse a daughter that has the mark. For a unary
rule, Right is `none`.

Left for a variant to derive
    history(Mark)                             the grammar has this mark
    marks(Rule, Left, Right, Mark)            this step puts it on its result
    keeps(Rule, Result, Mark)                 this result has it if a daughter does; otherwise it is lost
    refuses(Rule, Left, Right, Side, Mark)    this step does not take a left, or right, daughter that has it
    unlearned(Mark)                           it restricts no category that a learner is offered. Any other mark
                                              keeps a learner from analysing a meaning in parts
*%

#defined unlearned/1.  #defined history/1.  #defined marks/4.  #defined keeps/3.  #defined refuses/5.
