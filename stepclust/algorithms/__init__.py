"""The algorithms, a folder each."""
