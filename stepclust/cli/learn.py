"""stepclust learn"""

from __future__ import annotations

import argparse
from pathlib import Path

from stepclust.cli.output import notice
from stepclust.course.library import course, course_files, locate
from stepclust.course.progress import Progress
from stepclust.course.source import Fault, read_lesson
from stepclust.data.catalogue import catalogue
from stepclust.document.tables import aligned
from stepclust.errors import InputError
from stepclust.text import plural, printable
from stepclust.tui.launch import launch, require_terminal

EXAMPLES = """\
stepclust learn                          the course, from where you left it
stepclust learn 6                        one lesson
stepclust learn my-lesson.md             a lesson of your own
stepclust learn --check my-lesson.md     find its faults without opening it"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", nargs="?", help="a number, or a lesson file")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="list the lessons, with your progress")
    instead.add_argument("--check", action="store_true", help="play LESSON, or the whole course, without a screen")


def run(args: argparse.Namespace) -> int:
    if args.list:
        if args.lesson:
            raise InputError("--list shows the whole course, so leave out the lesson.")
        return _list()
    if args.check:
        paths = course_files() if args.lesson is None else [locate(args.lesson)[0]]
        return max(map(_check, paths))
    if args.lesson is not None:
        return _open(*locate(args.lesson))
    require_terminal()
    from stepclust.tui.learn.contents import ContentsScreen

    return launch(ContentsScreen)


def _list() -> int:
    progress = Progress()
    rows = [
        [f"{each.number:>2}", each.title, f"{each.minutes:>2} min", progress.standing(each).words] for each in course()
    ]
    print(*aligned(rows, 4), sep="\n")
    return 0


def _check(path: Path) -> int:
    from stepclust.course.checking import faults
    from stepclust.course.pages import Pages

    try:
        pages = Pages(lesson := read_lesson(path))
        found = faults(pages)
    except Fault as fault:
        found = [fault]
    for each in found:
        print(each.within(path))
    if not found:
        sources = (pages[index].scene.problem.source for index in range(len(pages)))
        for reading in dict.fromkeys(f"{s.name}: {s.summary}" for s in sources if s.name not in catalogue()):
            notice(reading)
        counts = f"{plural(len(lesson.pages), 'page')}, {plural(len(lesson.tasks), 'task')}"
        print(f"{printable(path.name)}: {counts}, no fault")
    return int(bool(found))


def _open(path: Path, number: int | None) -> int:
    from stepclust.course.checking import faults
    from stepclust.course.pages import Pages

    try:
        pages = Pages(read_lesson(path, number))
        for fault in faults(pages) if number is None else ():
            raise fault
    except Fault as first:
        raise InputError(first.within(path)) from None
    require_terminal()
    from stepclust.tui.learn.screen import LessonScreen

    return launch(lambda: LessonScreen(pages, Progress()))
