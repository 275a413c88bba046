"""The laboratory: editing universal grammars, asking what they allow, and learning under several."""
