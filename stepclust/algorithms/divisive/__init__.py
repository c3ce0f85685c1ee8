"""Divisive clustering."""
