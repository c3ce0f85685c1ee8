"""Interpreting a clustering: inertia tables, hulls and comparisons."""
