"""Putting a learner in a lesson's scene, and telling whether they are still there."""

from contextlib import suppress

from stepclust.course.attempt import Attempt
from stepclust.course.pages import pointed_cell
from stepclust.errors import InputError
from stepclust.stepping.questions import Form
from stepclust.stepping.replay import Replay


def staged(attempt: Attempt) -> Replay:
    """The page's scene, held there if stepping on would spoil its task."""
    scene, task = attempt.scene, attempt.open_task
    replay = Replay(scene.run, scene.position, scene.look, pointed_cell(scene), rival=scene.rival)
    if task and task.form is Form.CELL and replay.cursor is None:
        replay.cursor = (0, 0)
    if task and task.holds:
        replay.hold()
    if not scene.run.quick:
        with suppress(InputError):  # the map pane says why
            scene.run.analyses.plane()
    return replay


def in_scene(attempt: Attempt, replay: Replay, panes_in_view: set[str]) -> bool:
    """Whether the learner sees what the page is about. A cut to be moved may be anywhere, in any pane."""
    scene, form = attempt.scene, attempt.open_task.form if attempt.open_task else None
    if replay.run is not scene.run:
        return False
    if form is Form.CUT:
        return replay.position.cut is not None
    if form is Form.CELL and replay.cursor is None:
        return False
    return replay.position == scene.position and scene.pane in panes_in_view
