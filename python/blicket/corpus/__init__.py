"""Corpora. Each format has one reader, and all readers yield the same records."""
