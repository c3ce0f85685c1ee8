"""The screen on which points are placed and moved."""
