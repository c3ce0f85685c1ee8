"""A tree as a figure. outline.py chooses what shows; text.py and svg.py draw it."""
