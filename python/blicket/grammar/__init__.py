"""The questions that blicket asks of a universal grammar, each asked once."""
