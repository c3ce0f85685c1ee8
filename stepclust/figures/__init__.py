"""Dendrograms, maps and plots, as text and as pictures."""
