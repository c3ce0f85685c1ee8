"""The gallery of methods by shapes, from which any one opens in the playground."""

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.worker import get_current_worker

from stepclust.course.gallery import METHODS, trial_setup, trials
from stepclust.data.catalogue import shapes
from stepclust.document.spans import Line
from stepclust.document.symbols import spelling
from stepclust.panes.gallery import KEY, Tile, Trial, gallery_lines
from stepclust.stepping.sketchpad import Sketchpad
from stepclust.tui.lines import LinesView, ascii_terminal
from stepclust.tui.page import Page
from stepclust.tui.playground.screen import PlaygroundScreen

_MOVE = Binding.Group("choose", compact=True)


class Gallery(LinesView, can_focus=True):
    BINDINGS = [
        Binding("left", "move(0, -1)", "Left", tooltip="Choose a method and a shape", group=_MOVE),
        Binding("up", "move(-1, 0)", "Up", group=_MOVE),
        Binding("down", "move(1, 0)", "Down", group=_MOVE),
        Binding("right", "move(0, 1)", "Right", group=_MOVE),
        Binding("enter", "open", "open in the playground", tooltip="Open this one in the playground"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.trials: dict[tuple[str, str], Trial] = {}
        self.cursor = 0, 0

    def on_mount(self) -> None:
        self._compute()

    @work(thread=True)
    def _compute(self) -> None:
        for trial in trials():
            if get_current_worker().is_cancelled:
                return
            self.trials[trial.method, trial.shape] = trial
            if trial.shape == shapes()[-1]:
                self.call_later(self.redraw)

    @property
    def _tile(self) -> Tile:
        return Tile.fitting(self.size.width, self.size.height - 1, len(METHODS), len(shapes()))

    def draw(self, width: int, height: int) -> list[Line]:
        """In a window that is too low, the rows scroll with the cursor."""
        spell = spelling(ascii_terminal())
        head, *rows = gallery_lines(METHODS, shapes(), self.trials, self._tile, self.cursor, spell)
        top = max((self.cursor[0] + 1) * self._tile.rows - (height - 2), 0)
        trial = self.trials.get((METHODS[self.cursor[0]], shapes()[self.cursor[1]]))
        return [head, *rows[top : top + height - 2], [(f" {trial.sentence}" if trial else " working…", "")]]

    def action_move(self, down: int, right: int) -> None:
        self.cursor = (self.cursor[0] + down) % len(METHODS), (self.cursor[1] + right) % len(shapes())
        self.redraw()

    def action_open(self) -> None:
        (problem, method, options), clusters = trial_setup(METHODS[self.cursor[0]], shapes()[self.cursor[1]])
        self.app.push_screen(PlaygroundScreen(Sketchpad.of(problem), method, options, cut=clusters))

    def on_click(self, event: events.Click) -> None:
        down, across = place = self._tile.place(event.x, event.y)
        if place == self.cursor:
            self.action_open()
        elif 0 <= down < len(METHODS) and 0 <= across < len(shapes()):
            self.cursor = place
            self.redraw()


class GalleryScreen(Page):
    ABOUT = KEY
    BINDINGS = [Binding("escape", "app.back", "back", tooltip="Go back")]

    def body(self) -> ComposeResult:
        yield Gallery()
