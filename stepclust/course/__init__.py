"""Lessons, tasks, exercises and progress."""
