"""Scenes: asking the rules what is true of them, and making them up."""
