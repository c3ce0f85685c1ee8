"""The answer being typed or chosen. It takes only the keys that it needs, and the explorer keeps the rest."""

from __future__ import annotations

from stepclust.course.tasks import ChoiceTask, NumberTask, StrategyTask, Task
from stepclust.document.spans import Line
from stepclust.text import printable

_IN_A_SUM = "0123456789.,+-−*/^()% "
_NEVER_TYPED = "<>!?"
_LONGEST = 300


class Answer:
    def __init__(self, task: Task | None) -> None:
        self.options = len(task.options) if isinstance(task, ChoiceTask) else 0
        self.is_number, self.is_text = isinstance(task, NumberTask), isinstance(task, StrategyTask)
        self.text = task.start if isinstance(task, StrategyTask) else ""
        self.caret = len(self.text)
        self.option = 0
        self.exists = self.active = bool(self.options or self.is_number or self.is_text)
        self.stale = False  # a rejected number gives way to the next one typed

    @property
    def value(self) -> str | int:
        return self.option if self.options else self.text.strip()

    @property
    def borrowed(self) -> tuple[str, ...] | None:
        """The explorer's actions whose keys are needed here; None is all of them."""
        if not self.active:
            return ()
        return None if self.is_text else ("cell", "leave", *["down"] * bool(self.options))

    def takes(self, character: str | None) -> bool:
        if not (self.active and character and character.isprintable()):
            return False
        return character in _IN_A_SUM if self.is_number else self.is_text and character not in _NEVER_TYPED

    def insert(self, text: str) -> None:
        if self.stale:
            self.text, self.caret, self.stale = "", 0, False
        text = "".join(filter(self.takes, printable(text)))[: _LONGEST - len(self.text)]
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def edit(self, key: str) -> bool:
        """Whether this is an editing key."""
        text, caret = self.text, self.caret
        before = max(caret - 1, 0)
        edits = {"backspace": (text[:before] + text[caret:], before), "ctrl+u": ("", 0)}
        if self.is_text:
            moves = {"left": before, "right": min(caret + 1, len(text)), "home": 0, "end": len(text)}
            edits |= {name: (text, place) for name, place in moves.items()}
            edits["delete"] = text[:caret] + text[caret + 1 :], caret
        if not self.active or self.options or key not in edits:
            return False
        (self.text, self.caret), self.stale = edits[key], False
        return True

    def line(self) -> Line:
        text, caret = self.text, self.caret
        if not self.active:
            return [("› ", "dim"), (text, "dim")]
        # A plain space would be dropped at the end of a wrapped line.
        under = text[caret : caret + 1].strip() or "\u00a0"
        example = "a number, or a sum like (21+30)/2" if self.is_number else "alpha=…, beta=…, gamma=…"
        rest = (text[caret + 1 :], "") if text else (example, "dim")
        return [("› ", "current"), (text[:caret], "dim" * self.stale), (under, "cursor"), rest]
