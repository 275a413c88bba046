"""Watching one run: recording it, breaking its scores down, and reporting on it."""
