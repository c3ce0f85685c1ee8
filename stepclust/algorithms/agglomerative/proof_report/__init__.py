"""A verdict on a strategy, written out for people and for programs."""
