"""The lesson's panel: a page, its task, and the keys to press next."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import OptionList, Static

from stepclust.course.attempt import Attempt
from stepclust.course.prose import folded
from stepclust.course.tasks import Task
from stepclust.document.spans import Line, Span, line_width
from stepclust.document.symbols import Spell, spelled
from stepclust.stepping.questions import Form
from stepclust.text import clip
from stepclust.tui.dialogs import LineInput
from stepclust.tui.learn.layout import Column, PageLayout, page_layout
from stepclust.tui.learn.prompts import TYPED, Prompt, with_scrolling
from stepclust.tui.theme import styled_text

_SNUG_ROWS = 7  # under the explorer, a page keeps its blank lines only if it is this short with them
_WIDEST_TEXT = 100
_LONGEST_ANSWER = 300
_EXAMPLES = {Form.NUMBER: "a number, or a sum like (21+30)/2", Form.TEXT: "alpha=…, beta=…, gamma=…"}


class Contents(NamedTuple):
    """All that the panel shows. `marks` has a sign for each page."""

    lesson: str
    marks: Sequence[Span]
    page: int
    attempt: Attempt
    notes: Sequence[Line]
    prompts: list[Prompt]
    spell: Spell


class AnswerBox(LineInput):
    PASSED_ON = "<>!?"


class Panel(Vertical):
    """Framed beside the explorer, or snug under it."""

    DEFAULT_CSS = """
    Panel { padding: 0; }
    Panel Static { text-wrap: nowrap; text-overflow: clip; link-style: none; link-style-hover: none; }
    Panel VerticalScroll { height: 1fr; padding: 0 1; scrollbar-size-vertical: 0; }
    Panel #typing { height: 1; }
    Panel #typing Static { width: 2; color: $accent; text-style: bold; }
    Panel AnswerBox { width: 1fr; background: $surface; }
    Panel OptionList, Panel OptionList:focus {
        height: auto; max-height: 100; padding: 0; border: none; text-wrap: nowrap;
        background: $background; background-tint: transparent;
    }
    Panel OptionList > .option-list--option-highlighted, Panel OptionList:focus > .option-list--option-highlighted {
        background: $background; color: $foreground; text-style: none;
    }
    Panel.beside {
        border: round $panel-lighten-2;
        border-title-color: $background; border-title-background: $primary; border-title-style: bold;
        border-subtitle-align: left; border-subtitle-color: $text-muted;
    }
    Panel.beside.ascii { border: ascii $panel-lighten-2; }
    Panel.beside #heading, Panel.beside #prompts { padding: 0 1; }
    Panel.beside #prompts { padding-top: 1; }
    Panel.beside VerticalScroll { height: auto; }
    Panel.folded #heading, Panel.folded VerticalScroll, Panel .empty { display: none; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.box, self.options = (
            AnswerBox(compact=True, max_length=_LONGEST_ANSWER, select_on_focus=False),
            OptionList(),
        )
        self.page = VerticalScroll(can_focus=False)
        self._heading, self._before, self._after = Static(id="heading"), Static(), Static()
        self._prompts, self._sign = Static(id="prompts"), Static()
        self._typing = Horizontal(self._sign, self.box, id="typing")
        self._showing: tuple[Contents, int] | None = None  # and the width
        self._overflow = 0  # rows of the page for which there is no room
        self._written: dict[Widget, object] = {}
        for text in self._heading, self._prompts:
            text.auto_links = False  # what can be clicked keeps its own look

    def compose(self) -> ComposeResult:
        yield self._heading
        with self.page:
            yield from [self._before, self.options, self._typing, self._after]
        yield self._prompts

    def on_mount(self) -> None:
        self.watch(self.page, "scroll_y", self._show_prompts, init=False)

    def begin(self, task: Task | None) -> None:
        """Clear the answer, for a new attempt."""
        self.box.value = task.start if task else ""
        self.box.cursor_position = len(self.box.value)
        self.options.highlighted = 0
        self.page.scroll_home(animate=False, immediate=True)

    def answer_widget(self, task: Task | None) -> Widget | None:
        if task is None:
            return None
        if task.form is Form.CHOICE:
            return self.options
        return self.box if task.form in TYPED else None

    @property
    def above(self) -> int:
        """How many rows are out of view."""
        return min(round(self.page.scroll_y), self._overflow)

    @property
    def below(self) -> int:
        return self._overflow - self.above

    def show(self, contents: Contents, width: int, most_rows: int, *, beside: bool, folded: bool) -> None:
        """Beside the explorer it takes all of `most_rows`, and under it only those that it needs."""
        self._showing = contents, width
        self.set_class(beside, "beside").set_class(folded, "folded")
        if beside:
            heading = self._framed_heading(contents, width)
            room = max(most_rows - len(heading) - len(contents.prompts) - 4, 1)
            layout = self._fitted(contents, width - 4, room, [True, False])
            rows = most_rows
        else:
            heading = [self._snug_heading(contents, width)]
            layout = self._fitted(contents, min(width - 2, _WIDEST_TEXT), _SNUG_ROWS, [False])
            room, rows = most_rows - 2, min(layout.rows + 2, most_rows)
        self._overflow = 0 if folded else max(layout.rows - room, 0)
        self.page.styles.max_height = max(room, 1)
        self.styles.width = width
        self.styles.height = 1 if folded else rows
        self._write(self._heading, heading)
        self._write(self._before, [self._text(line) for line in layout.before])
        self._write(self._after, [self._text(line) for line in layout.after])
        self._show_answer(contents, layout)
        self._show_prompts()

    def _fitted(self, contents: Contents, cells: int, room: int, roominess: list[bool]) -> PageLayout:
        """The most generous layout that fits, or else the tightest."""
        chosen = (self.options.highlighted or 0) if self.options.has_focus else None
        for roomy, gaps in [*((roomy, True) for roomy in roominess), (False, False)]:
            column = Column(max(cells, 8), contents.spell, gaps)
            layout = page_layout(contents.attempt, contents.notes, column, roomy, chosen)
            if layout.rows <= room:
                break
        return layout

    def _text(self, line: Line, action: str = "") -> Text:
        text = styled_text([line], self.app.current_theme.dark)
        if action:
            text.apply_meta({"@click": f"screen.{action}"})
        return text

    def _write(self, widget: Static, lines: list[Text]) -> None:
        """Every step of the run brings the panel up to date, and most change nothing in it."""
        if self._written.get(widget) != lines:
            self._written[widget] = lines
            widget.update(Text("\n").join(lines))
            widget.set_class(not lines, "empty")

    def _show_answer(self, contents: Contents, layout: PageLayout) -> None:
        self._typing.display, self.options.display = layout.typed, bool(layout.options)
        if layout.typed and (task := contents.attempt.open_task):
            self._write(self._sign, [Text(contents.spell("›"))])
            self.box.placeholder = contents.spell(_EXAMPLES[task.form])
        options = [Text("\n").join(map(self._text, lines)) for lines in layout.options]
        if self._written.get(self.options) != options:
            self._written[self.options], highlighted = options, self.options.highlighted
            with self.options.prevent(OptionList.OptionHighlighted):
                self.options.set_options(options)
                self.options.highlighted = highlighted or 0

    def _marks(self, contents: Contents, cells: int) -> Text:
        """A click on one goes to its page. Too many for the room become a count."""
        marks = contents.marks
        if len(marks) > cells:
            return self._text([(f"{contents.page + 1}/{len(marks)}", "dim")])
        pitch = 2 if 2 * len(marks) <= cells else 1
        # A page has one cell, and "ok" would take two.
        signs = [(contents.spell(sign).replace("ok", "+").ljust(pitch), role) for sign, role in marks]
        return Text().join(self._text([sign], f"page({page})") for page, sign in enumerate(signs))

    def _snug_heading(self, contents: Contents, width: int) -> Text:
        spell = contents.spell
        title = _clipped(contents.attempt.page.title, width // 2, spell)
        start = self._text([(spell("━"), "title"), (f" {title} ", "tab"), (" ", "")]) + self._marks(
            contents, width // 5
        )
        lesson = _clipped(contents.lesson, width - start.cell_len - 5, spell)
        rule = spell("━") * (width - start.cell_len - line_width([(lesson, "")]) - 4)
        return start + self._text([(f" {rule}", "title"), (f" {lesson} ", "dim"), (spell("━"), "title")])

    def _framed_heading(self, contents: Contents, width: int) -> list[Text]:
        self.border_title = Text(_clipped(contents.lesson, width - 6, contents.spell))
        self.border_subtitle = f"page {contents.page + 1} of {len(contents.marks)}"
        self.set_class(contents.spell is not str, "ascii")
        title = folded([(contents.attempt.page.title, "title")], width - 4, 0, contents.spell)
        return [self._marks(contents, width - 4), Text(), *map(self._text, title), Text()]

    def _show_prompts(self) -> None:
        if self._showing is None:
            return
        contents, width = self._showing
        offered = with_scrolling(contents.prompts, self.above > 0, self.below > 0)
        items = [
            self._text(spelled(_prompt(prompt, foremost=place == 0), contents.spell), prompt.action)
            for place, prompt in enumerate(offered)
        ]
        if self.has_class("beside"):
            self._write(self._prompts, items)
            return
        bar = Text(" ")
        for item in items:
            if bar.cell_len + item.cell_len <= width:
                bar += item + "  "
        self._write(self._prompts, [bar])


def _clipped(text: str, cells: int, spell: Spell) -> str:
    return clip(spell(text), cells, spell("…"))


def _prompt(prompt: Prompt, foremost: bool) -> Line:
    if foremost:
        return [(f" {prompt.key} {prompt.words} ", "marked")]
    return [(f" {prompt.key}", "current"), (f" {prompt.words}", "dim")]
