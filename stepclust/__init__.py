"""Cluster analysis, one step at a time."""

__version__ = "0.1.0"
