"""A lesson's pages, worked out by the engine when they are first wanted."""

from __future__ import annotations

from dataclasses import dataclass, field

from stepclust.course.expressions import pair_of, truth_of
from stepclust.course.prose import paragraphs
from stepclust.course.scene import KEYS, Scene
from stepclust.course.source import Fault, Lesson, PageSource, SourceBlock, at_line, quoted
from stepclust.course.tasks import Task, read_task
from stepclust.document.blocks import Block
from stepclust.stepping.views import Cell


@dataclass
class LessonPage:
    """Whatever follows the task in the file is its `conclusion`, shown on `after` once it is done."""

    title: str
    scene: Scene
    after: Scene
    text: list[Block] = field(default_factory=list)
    task: Task | None = None
    conclusion: list[Block] = field(default_factory=list)
    untrue: list[Fault] = field(default_factory=list)  # its checks that failed


def pointed_cell(scene: Scene) -> Cell | None:
    return scene.cell(*pair_of(scene.settings["cell"], scene)) if "cell" in scene.settings else None


class Pages:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._start = Scene(lesson.path.absolute().parent, format=lesson.format)
        self._pages: dict[int, LessonPage] = {}

    def __len__(self) -> int:
        return len(self.lesson.pages)

    def __getitem__(self, index: int) -> LessonPage:
        """A page opens on the latest scene block before it, so it never depends on a learner's answers."""
        if index not in self._pages:
            scene = self._start
            for earlier in self.lesson.pages[:index]:
                for block in earlier.blocks:
                    scene = scene.followed_by(_settings(block)) if block.kind == "scene" else scene
            self._pages[index] = _build(self.lesson.pages[index], scene)
        return self._pages[index]


def _settings(block: SourceBlock) -> dict[str, str]:
    return {entry.key: entry.text for entry in block.entries if entry.key in KEYS}


def _next_scene(block: SourceBlock, before: Scene) -> Scene:
    block.allow(KEYS)
    settings: dict[str, str] = {}
    # Keys are added in the order in which they depend on each other, so that a fault gets its own line.
    stages = [KEYS[: KEYS.index("method")], KEYS[KEYS.index("method") : KEYS.index("step")]]
    scene = before.followed_by({})
    for keys in [*stages, *((key,) for key in KEYS[KEYS.index("step") :])]:
        given = [entry for key in keys if (entry := block.optional(key))]
        settings |= {entry.key: entry.text for entry in given}
        scene = before.followed_by(settings)
        with at_line(given[0].line if given else block.line):
            if keys is stages[0]:
                _ = scene.problem.distances
            else:
                _ = scene.position, scene.rival, pointed_cell(scene), scene.look
    with at_line(pane.line if (pane := block.optional("pane")) else block.line):
        _ = scene.pane
    return scene


def _build(source: PageSource, scene: Scene) -> LessonPage:
    page = LessonPage(source.title, scene, scene)
    for block in source.blocks:
        if block.kind == "scene":
            page.after = _next_scene(block, page.after)
            page.scene = page.scene if page.task else page.after
        elif block.kind == "check":
            for line, claim, _ in block.entries:
                with at_line(line):
                    if not truth_of(claim, page.after):
                        page.untrue.append(Fault(line, f"The engine finds {quoted(claim)} untrue."))
        elif block.kind in ("prose", "text"):
            (page.conclusion if page.task else page.text).extend(paragraphs(block, page.after))
        elif block.kind == "task" and not page.task:
            page.task = read_task(block, page.scene)
            page.scene, page.after = page.task.scene, page.task.after
        else:
            raise Fault(block.line, f"This {block.kind} block is one too many; start a new page with '## '.")
    with at_line(source.line):
        _ = page.scene.pane, page.after.pane  # an inherited scene may be at fault too
    return page
