"""Lexical entries, and lexicons written by hand."""
