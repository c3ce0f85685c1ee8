"""Deciding whether a strategy is monotone, with a proof or a counterexample."""
