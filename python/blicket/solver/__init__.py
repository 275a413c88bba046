"""Rule files, and the process in which clingo solves them."""
