"""Small questions: choose from a list, type a line, read a page."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label, OptionList, Static

from stepclust.errors import InputError
from stepclust.text import printable, width
from stepclust.tui.lines import shown

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None], Generic[Answer]):
    """Escape, or a click outside, gives None."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog .box, Dialog .box:focus {
        width: 78;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        border: round $primary;
        border-title-style: bold;
        border-subtitle-color: $text-muted;
        background: $surface;
        scrollbar-size-vertical: 1;
    }
    """
    BINDINGS = [Binding("escape", "answer_nothing", "Cancel")]

    def answer(self, value: Answer | None) -> None:
        if self.is_active:  # a second key may arrive before the first has closed it
            self.dismiss(value)

    def action_answer_nothing(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.answer(None)


class Choose(Dialog[str]):
    """Choices are names with their explanations. Typing the start of a name jumps to it."""

    def __init__(self, title: str, choices: Sequence[tuple[str, str]], current: str = "") -> None:
        super().__init__()
        self._title, self._choices, self._current, self._typed = title, choices, current, ""

    def compose(self) -> ComposeResult:
        gutter = max(width(name) for name, _ in self._choices) + 2
        options = OptionList(*(self._option(name, about, gutter) for name, about in self._choices), classes="box")
        options.border_title, options.border_subtitle = Text(self._title), "enter chooses · esc cancels"
        options.highlighted = next((at for at, (name, _) in enumerate(self._choices) if name == self._current), 0)
        yield options

    @staticmethod
    def _option(name: str, about: str, gutter: int) -> Table:
        row = Table.grid()
        row.add_column(width=gutter, no_wrap=True)
        row.add_row(Text(name, "bold"), Text(shown(about)))
        return row

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            for typed in self._typed + event.character.lower(), event.character.lower():
                for place, (name, _) in enumerate(self._choices):
                    if name.lower().startswith(typed):
                        self._typed, self.query_one(OptionList).highlighted = typed, place
                        return

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._choices[event.option_index][0])


class Ask(Dialog[Answer], Generic[Answer]):
    """One line, at the foot of the screen so that the rest stays readable. `read` may refuse it."""

    DEFAULT_CSS = """
    Ask { align: left bottom; background: transparent; }
    Ask > Vertical { height: auto; min-height: 4; padding: 0 1; background: $panel; }
    Ask #question { color: $accent; text-style: bold; }
    """

    def __init__(self, question: str, read: Callable[[str], Answer], start: str = "", hint: str = "") -> None:
        super().__init__()
        self._question, self._read, self._start, self._hint = question, read, start, hint

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Text(shown(self._question)), id="question")
            yield Input(self._start, self._hint, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.answer(self._read(event.value.strip()))
        except InputError as error:
            self.query_one("#question", Static).update(Text(shown(f"{self._question}\n✗ {printable(str(error))}")))


class Blank(NamedTuple):
    name: str
    hint: str
    start: str = ""


class Fill(Dialog[Answer], Generic[Answer]):
    """A few named lines, any of which may stay empty. `read` may refuse them."""

    DEFAULT_CSS = """
    Fill Horizontal { height: 1; }
    Fill Label { width: 12; color: $primary; text-style: bold; }
    Fill Input { width: 1fr; background: $panel; }
    Fill #note { margin-top: 1; }
    """
    BINDINGS = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(self, title: str, blanks: Sequence[Blank], read: Callable[[Mapping[str, str]], Answer]) -> None:
        super().__init__()
        self._title, self._blanks, self._read = title, blanks, read

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title, box.border_subtitle = Text(self._title), shown("↑ ↓ move · enter starts · esc cancels")
            for name, hint, start in self._blanks:
                yield Horizontal(Label(name), Input(start, hint, name=name, compact=True))
            yield Static(Text("Leave a line empty for its usual value.", "dim"), id="note")

    def on_input_submitted(self) -> None:
        try:
            self.answer(self._read({field.name or "": field.value.strip() for field in self.query(Input)}))
        except InputError as error:
            fault = Text(shown(f"✗ {printable(str(error))}"), self.app.current_theme.error or "")
            self.query_one("#note", Static).update(fault)


class LineInput(Input):
    """An Input that leaves a few characters, which no answer has, to be the screen's keys."""

    PASSED_ON = "?[]{}"

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character not in list(self.PASSED_ON) and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if event.character in list(self.PASSED_ON):
            event.prevent_default()


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        digits = typed.replace(",", "")
        if not (digits.isdecimal() and len(digits) < 19 and low <= int(digits) <= high):
            raise InputError(f"Type a whole number from {low:,} to {high:,}.")
        return int(digits)

    return read
