"""The screen that steps through a run."""
