"""A run as something to move through: what there is to see at each step, free of any screen."""
