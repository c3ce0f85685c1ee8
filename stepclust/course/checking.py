"""Playing a lesson without a screen, to find its faults."""

from __future__ import annotations

from collections.abc import Iterator

from stepclust.course.pages import Pages
from stepclust.course.source import Fault, at_line
from stepclust.course.tasks import Task
from stepclust.errors import InputError


def faults(pages: Pages) -> list[Fault]:
    """A lesson's faults, in the order of the file. A broken scene stops later pages too, and is listed once."""
    found: list[Fault] = []
    stopped_by = ""
    for index in range(len(pages)):
        try:
            page = pages[index]
            task_faults = list(_task_faults(page.task)) if page.task else []
            found += page.untrue + task_faults
            stopped_by = ""
        except Fault as fault:
            if fault.problem != stopped_by:
                found.append(fault)
            stopped_by = fault.problem
    return sorted(found, key=lambda fault: fault.line)


def _rejects(task: Task, answer: object) -> bool:
    try:
        return not task.judge(answer).right
    except InputError:
        return True


def _task_faults(task: Task) -> Iterator[Fault]:
    with at_line(task.line):
        accepted = task.judge(task.solution).right
    if not accepted:
        yield Fault(task.line, f"This task rejects its own solution, {task.words(task.solution)}.")
    if not any(_rejects(task, answer) for answer in task.mistakes()):
        yield Fault(task.line, "This task is solved as it starts, or accepts any answer.")
