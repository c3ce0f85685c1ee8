"""The elements on a plane, with their clusters."""
