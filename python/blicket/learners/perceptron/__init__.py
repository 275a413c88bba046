"""The learner of Gauthier, Levy and Tenenbaum. `bootstrapping` is its model, and `learner` its update."""
