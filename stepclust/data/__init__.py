"""Tables, distances, factors and the built-in catalogue."""
