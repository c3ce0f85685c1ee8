"""The algorithms, each a generator of frozen steps, and the hierarchies they build."""
