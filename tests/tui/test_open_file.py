import pytest
from driving import exploring, in_app

from stepclust.tui.paths import meant_path

PANEL = "country,year,[b]x / A,2001,1.0 / B,2015,1.1 / C,2001,5.0 / D,2015,5.1"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "typed",
    ["My Data.csv", "My\\ Data.csv", "'My Data.csv'", '"My Data.csv"', "& 'My Data.csv'", "file://My%20Data.csv"],
)
def test_a_dragged_path(saved, typed):
    saved(PANEL, "My Data.csv")
    assert meant_path(typed) == "My Data.csv"


@pytest.mark.parametrize(("keys", "first_merge"), [((), "A and B merge"), (("n",), "A and C merge")])
@in_app
async def test_the_dialog_asks_what_the_command_line_would(saved, keys, first_merge):
    saved(PANEL, "My Data.csv")
    async with exploring("bacteria") as user:
        await user.press("o", *"My\\ Data.csv")
        await user.sees("year number 92.4% may be a year 2001, 2015")
        await user.sees("[b]x number 7.6%")
        await user.press("enter")
        await user.sees("year may be a year. What is it?")
        await user.press(*keys, "enter")
        await user.sees("Read 4 rows")
        await user.press("right")
        await user.sees(first_merge)


@in_app
async def test_a_role_can_be_changed_and_a_bad_choice_undone(saved):
    saved("name,id,x / p,1,0 / q,50,1 / r,2,9")
    async with exploring("bacteria") as user:
        await user.press("o", *"data.csv")
        await user.sees("id unused named as an id")
        await user.press("tab", "down", "down", "space")
        await user.sees("What is x?")
        await user.press("u", "enter")
        await user.sees("has no variables besides")
        await user.press("up", "space")
        await user.sees("What is id?")
        await user.press("n", "enter")
        await user.sees("id number 100.0% your choice")
        await user.press("enter")
        await user.sees("Read 3 rows")
        await user.press("right")
        await user.sees("p and r merge at height 1")


@in_app
async def test_a_question_that_standardizing_raises_leaves_the_run_in_place(saved):
    async with exploring(saved("n,year,people / A,2001,100000 / B,2015,110000 / C,2001,500000")) as user:
        await user.press("e", *"st", "enter")
        await user.sees("year of data.csv may be a year")
        await user.press("right")
        await user.sees("A and B merge")
