"""The screen for designing a strategy."""
