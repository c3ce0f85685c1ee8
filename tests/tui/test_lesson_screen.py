"""The course through the real app, by key presses and clicks."""

import asyncio
import threading

import pytest
from textual import events
from textual.widgets import Static

from stepclust.course.attempt import Attempt
from stepclust.course.library import course
from stepclust.course.pages import Pages
from stepclust.course.progress import SHOWN, SOLVED, Progress
from stepclust.course.source import read_lesson
from stepclust.course.tasks import ChoiceTask, CutTask, PairTask
from stepclust.document.spans import plain
from stepclust.tui.app import StepclustApp
from stepclust.tui.explorer.screen import ExplorerScreen
from stepclust.tui.learn.contents import ContentsScreen
from stepclust.tui.learn.screen import LessonScreen

SMALL, LARGE = (80, 24), (160, 50)


def play(script, lesson=None, page=None, size=SMALL):
    """Open the menu, or a lesson at the page with this title, and run `script(pilot, screen)`."""
    lesson = course()[lesson - 1] if isinstance(lesson, int) else lesson
    if page:
        Progress().visit(lesson, page)

    async def session():
        app = StepclustApp(lesson and (lambda: LessonScreen(Pages(lesson), Progress())))
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(pilot, app.screen)

    asyncio.run(session())


def lines_of(view):
    """What the screen has where this widget is."""
    left, top, width, height = view.region
    return [
        strip.crop(left, left + width).text for strip in view.screen._compositor.render_strips()[top : top + height]
    ]


def shown(view):
    return " ".join(" ".join(line.strip("│ ") for line in lines_of(view)).split())


async def type_text(pilot, text):
    """Without Pilot's wait after each letter."""
    for letter in text:
        pilot.app.post_message(events.Key(letter, letter))
    await pilot.pause()


async def enter_answer(pilot, screen, answer):
    task, replay = screen.attempt.open_task, screen.explorer.replay

    def moves(by, less, more):
        return [more if by > 0 else less] * abs(by)

    if isinstance(task, PairTask):
        down, right = (wanted - now for wanted, now in zip(answer, replay.cursor, strict=True))
        await pilot.press(*moves(down, "up", "down"), *moves(right, "left", "right"))
    elif isinstance(task, CutTask):
        await pilot.press(*moves(answer - replay.position.cut, "right", "left"))
    elif isinstance(task, ChoiceTask):
        await pilot.press(*moves(answer - screen.panel.options.highlighted, "up", "down"))
    else:
        await pilot.press("ctrl+u")
        await type_text(pilot, answer)
    await pilot.press("enter")
    await checked(pilot, screen)


async def checked(pilot, screen):
    while screen.attempt.checking:
        await pilot.pause(0.01)


async def click(pilot, view, words):
    row, line = next((row, line) for row, line in enumerate(lines_of(view)) if words in line)
    await pilot.click(view, offset=(line.index(words), row))
    await pilot.pause()


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.id)
def test_a_lesson_is_completed_by_key_presses_and_every_page_fits_80_by_24(lesson):
    async def script(pilot, screen):
        for source in lesson.pages:
            await pilot.pause()
            assert (screen.attempt.page.title, screen.panel.below) == (source.title, 0)
            if task := screen.attempt.open_task:
                await enter_answer(pilot, screen, task.solution)
                await pilot.pause()
                assert "✓ Right" in shown(screen.panel), source.title
                assert screen.panel.below == 0, source.title
            await pilot.press(">")
        await pilot.pause()
        if lesson.number < 12:
            assert screen.pages.lesson.number == lesson.number + 1
        else:
            assert isinstance(pilot.app.screen, ContentsScreen)

    play(script, lesson)
    assert Progress().standing(lesson).outcomes == dict.fromkeys(lesson.tasks, SOLVED)


def test_a_wrong_answer_then_hints_then_the_solution_then_another_try():
    async def script(pilot, screen):
        await enter_answer(pilot, screen, "32.25")
        assert "✗ That is the plain mean" in shown(screen.panel)
        await pilot.press("!")
        assert "Hint 1" in shown(screen.panel)
        await pilot.press("!")
        assert "Hint 2" in shown(screen.panel) and "! solution" in shown(screen.panel)
        await pilot.press("!")
        assert "Solution: 30" in shown(screen.panel)
        assert Progress().standing(course()[3]).outcomes == {"One member, one vote": SHOWN}
        await pilot.press("w", "2", "+", "enter")
        assert "is missing" in shown(screen.panel)
        await pilot.press("3", "0", "enter")
        assert Progress().standing(course()[3]).outcomes == {"One member, one vote": SOLVED}

    play(script, 4, "One member, one vote")


@pytest.mark.parametrize("key", ["down", "right", "end", "space", "n", "p", "c"])
def test_no_key_shows_the_update_that_is_asked_for(key):
    async def script(pilot, screen):
        await pilot.press("escape", key, key)
        assert screen.explorer.replay.position == (1, 0, None)
        assert "81" not in shown(screen.explorer) and "can invert" not in shown(screen.explorer)
        await pilot.press("w", "8", "1", "enter")
        assert "81" in shown(screen.explorer)

    play(script, 6, "The culprit", LARGE)


def test_the_order_of_the_leaves_gives_no_pair_away():
    async def script(pilot, screen):
        await pilot.press("escape", "2")
        leaves = [plain(line).split()[0] for line in screen.explorer.lines if plain(line).rstrip().endswith(" ·")]
        assert leaves == ["c", "d", "e"]
        assert shown(screen.panel).index("r back to the scene") < shown(screen.panel).index("h hint")

    play(script, 2, "The second merge")


def test_wandering_off_and_coming_back():
    async def script(pilot, screen):
        await pilot.press("m", "w", "a", "enter", "end", "7")
        assert "ward" in shown(screen.explorer) and "r back to the scene" in shown(screen.panel)
        await pilot.press("r")
        replay = screen.explorer.replay
        assert (replay.run.method, replay.position.step, replay.cursor) == ("average", 15, (0, 0))
        await enter_answer(pilot, screen, (0, 1))
        assert "there is a smaller one" in shown(screen.panel)

    play(script, 2, "Two latecomers")


def test_a_strategy_field_takes_the_letters_and_escape_gives_them_back():
    async def script(pilot, screen):
        await pilot.press("q", "h", "left", "backspace", "delete")
        assert screen.panel.box.value == "alpha=1/2, gamma=-1/2"
        await pilot.press("backspace", "4", "enter")
        await checked(pilot, screen)
        assert "Your tree ends at" in shown(screen.panel)
        assert screen.explorer.replay.run.strategy.at().gamma == -0.25
        await pilot.press("!", "escape", "5")
        assert "Hint 1" in shown(screen.panel) and screen.explorer.board.active == "heights"

    play(script, 4, "Your first strategy")


@pytest.mark.parametrize(("meanwhile", "outcome"), [("", SOLVED), (">", None), ("!!!", SHOWN)])
def test_keys_work_while_a_strategy_is_proved_and_a_late_verdict_is_dropped(monkeypatch, meanwhile, outcome):
    proved, judged = threading.Event(), Attempt.judged
    monkeypatch.setattr(Attempt, "judged", lambda *arguments: proved.wait(20) and judged(*arguments))

    async def script(pilot, screen):
        await pilot.press("ctrl+u")
        await type_text(pilot, "alpha=1/2, gamma=1/2")
        await pilot.press("enter")
        assert "checking it" in shown(screen.panel)
        await pilot.press(*meanwhile)
        proved.set()
        await asyncio.gather(*(worker.wait() for worker in screen.workers if worker.group == "proof"))
        assert "checking it" not in shown(screen.panel)
        assert Progress().standing(course()[3]).outcomes.get("Your first strategy") == outcome

    play(script, 4, "Your first strategy")


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_in_ascii_the_panel_spells_its_symbols_and_cuts_nothing_off(size):
    async def script(pilot, screen):
        await pilot.press("escape", "a")
        await pilot.pause()
        assert "gamma = -1." in shown(screen.panel).replace("| |", "").replace("  ", " ")
        for index in range(len(screen.pages)):
            screen.action_page(index)
            await pilot.pause()
            assert all(line.isascii() for line in lines_of(screen.panel))
            for text in screen.panel.query(Static):
                assert not text.size or all(
                    len(line.rstrip()) <= text.size.width for line in str(text.content).split("\n")
                )

    play(script, 7, "Second attack: from one side", size)


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_mouse_chooses_and_turns_pages(size):
    async def script(pilot, screen):
        await click(pilot, screen.panel, "They form")
        assert "✗ It looks so" in shown(screen.panel)
        await click(pilot, screen.panel, "Nothing at all")
        await click(pilot, screen.panel, "next page")
        assert screen.attempt.page.title == "Now the countries"
        await click(pilot, screen.panel, "○")
        assert screen.attempt.page.title == "The first merge"

    play(script, 2, "Neighbours on the page", size)


def test_the_whole_matrix_stays_in_view_beside_the_lesson():
    async def script(pilot, screen):
        assert "Engl USA" in shown(screen.explorer) and "Which countries are alike?" in shown(screen.panel)
        await pilot.resize_terminal(*SMALL)
        await pilot.pause()
        assert screen.panel.size.width == 80
        await pilot.press("x")
        await pilot.pause()
        assert (screen.explorer.size.height, shown(screen.panel)[:17]) == (22, "x show the lesson")

    play(script, 1, size=LARGE)


def test_a_long_page_says_that_there_is_more(tmp_path):
    items = "".join(f"- [bold]item {count}.\n" for count in range(15))
    (tmp_path / "long.md").write_text(f"# [red]Long\n```lesson\nformat: 1\n```\n## One\n{items}## Two\nEnd.")

    async def script(pilot, screen):
        assert "[bold]item 0." in shown(screen.panel) and "more ↓" in shown(screen.panel)
        await pilot.press(">")
        assert "item 14." in shown(screen.panel) and "more ↑" in shown(screen.panel)
        await pilot.press(">")
        assert "End." in shown(screen.panel)

    play(script, read_lesson(tmp_path / "long.md"))


def test_the_menu_leads_back_to_where_the_learner_left():
    Progress().visit(course()[4], "The price list")

    async def script(pilot, _):
        await pilot.press("enter", "enter")
        assert pilot.app.screen.attempt.page.title == "The price list"
        await pilot.press("5", "4", "enter", "escape")
        await pilot.pause()
        assert "1 of" in str(pilot.app.screen.query("Static").first().render())

    play(script)


def test_a_lesson_goes_on_where_progress_cannot_be_saved(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("STEPCLUST_DATA", str(tmp_path / "file"))

    async def script(pilot, screen):
        assert "Progress is not saved" in shown(screen.panel)
        await pilot.press(">", "2", "1", "enter", ">", "<")
        assert "✓ Right: 21" in shown(screen.panel)

    play(script, 3, size=LARGE)


def test_practice_plays_an_exercise_in_predict_mode():
    async def script(pilot, _):
        await pilot.press("end", "enter", "c", "o", "enter")
        await pilot.pause()
        assert isinstance(pilot.app.screen, ExplorerScreen)
        replay = pilot.app.screen.explorer.replay
        assert (replay.run.method, replay.revealed, len(replay.run.problem)) == ("complete", 0, 5)

    play(script)


def test_the_answer_box_owns_its_letters_and_the_arrows_step_until_it_has_text():
    async def script(pilot, screen):
        replay = screen.explorer.replay
        start = replay.position.step
        await pilot.press("right", "right", "s", "q", "k", "left", "r")
        assert (screen.panel.box.value, replay.position.step) == ("sqrk", start + 2)
        await pilot.press("escape", "right")
        assert (screen.focused, replay.position.step) == (screen.explorer, start + 3)

    play(script, 6, "In the wild")
