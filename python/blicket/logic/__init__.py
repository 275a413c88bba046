"""Terms, types and categories, and their notations."""
