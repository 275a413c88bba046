"""The learner of Steedman and Hockenmaier. `estimates` is its model, `tallies` its tables, `learner` its update."""
