"""The built-in course, and finding the lesson that someone names."""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from pathlib import Path

from stepclust.course.source import Lesson, quoted, read_lesson
from stepclust.errors import InputError


@cache
def course_files() -> list[Path]:
    return sorted(Path(import_module("stepclust.lessons").__path__[0]).glob("[0-9]*.md"))


@cache
def course() -> list[Lesson]:
    return [read_lesson(path, number) for number, path in enumerate(course_files(), 1)]


def locate(name: str) -> tuple[Path, int | None]:
    """A lesson's file, and its number if it is built in."""
    for number, path in enumerate(course_files(), 1):
        if name.lstrip("0") == str(number):
            return path, number
    if not os.path.exists(name):
        raise InputError(
            f"There is no lesson or file {quoted(name)}; give a number from 1 to {len(course_files())}, "
            "as 'stepclust learn --list' shows, or a lesson file."
        )
    return Path(name), None
