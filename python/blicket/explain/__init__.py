"""Questions about a model: its derivations, their probabilities, and why one is missing."""
