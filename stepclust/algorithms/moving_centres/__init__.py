"""Moving centres."""
