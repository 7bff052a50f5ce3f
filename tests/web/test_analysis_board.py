"""Analysis, practice, the coach, the editor and a real table, by clicking in Chromium."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

import springtide as st
from springtide.games.registry import title_of
from springtide.log.records import header_for
from tests.terminal.test_real_table import truth, typed_by
from tests.web.clicking import PHONE, drag, expect_position, point_on, press, start, visitor_at
from tests.web.copying import Copier, mid_game, settled, strokes
from tests.web.test_analysis import enter, uploaded

SCREENS = pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])


def blundered():
    """Red could have won with its disc."""
    game = st.load("connect-four")
    state = game.new_state()
    for column in "ababab":
        state.step(f"drop {column}")
    log = st.Log(header_for(game, ("Ann", "random"), 1, start=state), game, [])
    log.play("drop g")
    log.play("drop b")
    return log


def choose(page, move):
    page.locator(f'.actions [data-move="{move}"], .moves [data-move="{move}"]').first.click()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def set_up(page, site, gestures, by_finger=True):
    """The position that these gestures in the editor give for analysis."""
    for gesture in gestures:
        page.wait_for_selector(".editor[aria-busy=false]")
        if gesture[0].startswith("@"):
            drag(page, [point_on(page, click[1:]) for click in gesture], by_finger)
        else:
            page.locator(f'[data-chip="{gesture[0]}"]').click()
    assert fits_the_screen(page)
    press(page, "Analyse")
    expect(page.locator(".evaluation")).to_contain_text("%")
    return visitor_at(page, site).log().state


@SCREENS
def test_a_side_line_is_tried_stepped_through_and_left(site, new_page, tmp_path, screen):
    log = st.play(st.load("new-bedford"), ["casual"] * 2, seed=1)
    page = new_page(**screen)
    page.goto(uploaded(site, log, tmp_path).link)
    for n in (1, 2):
        page.get_by_label("Step on").click()
        expect_position(page, n)
    press(page, "Analyse")
    expect(page.locator(".evaluation")).to_contain_text("Best: ")
    expect(page.locator(".moves .why").first).to_contain_text("rather than")
    expect(page.locator(".board .trace").first).to_be_attached()

    page.mouse.click(*point_on(page, "site-farm"))
    expect_position(page, 3, "asked")
    expect(page.locator(".story")).to_contain_text("Red goes to the Farm")
    page.locator(".moves summary").first.click()
    page.locator(".line button").nth(1).click()
    expect_position(page, 5)
    page.get_by_label("Step on").click()
    expect_position(page, 6)
    assert fits_the_screen(page)
    press(page, "Back to the game")
    expect(page.locator(".count")).to_have_text(f"2 / {len(log)}")


@SCREENS
def test_a_mistake_is_set_again_and_the_new_try_is_judged(site, new_page, tmp_path, screen):
    page = new_page(**screen)
    page.goto(uploaded(site, blundered(), tmp_path).link)
    press(page, "Review")
    press(page, "Learn from your mistakes")
    expect_position(page, 0, "asked")
    choose(page, "drop f")
    expect(page.locator(".evaluation")).to_contain_text("Try again")
    choose(page, "drop a")
    expect(page.locator(".evaluation")).to_contain_text("the expert's move")
    expect(page.locator(".tool .why")).to_contain_text("Red wins the game")
    press(page, "Finish")
    expect(page.locator(".review")).to_be_visible()


def test_the_coach_offers_to_take_back_a_blunder(site, new_page, tmp_path):
    saved = uploaded(site, blundered(), tmp_path)
    red, _ = site.seated(saved.post("/play-on", moves=0, seats=["human", "human"]))
    page = new_page(**PHONE)
    page.goto(red.link)
    press(page, "Game")
    page.get_by_label("Coach").check()
    press(page, "Close")
    choose(page, "drop g")
    press(page, "Take it back")
    expect_position(page, 0, "asked")
    choose(page, "drop g")
    press(page, "Play it anyway")
    expect_position(page, 1)


def test_a_replay_file_carries_the_review(run, new_page, tmp_path):
    blundered().save(tmp_path / "a.jsonl")
    run("replay", tmp_path / "a.jsonl", "--html", tmp_path / "a.html", "--review")
    page = new_page(offline=True)
    page.goto((tmp_path / "a.html").as_uri())
    page.locator(".graph .mark[data-n='0']").click()
    expect(page.locator(".verdict")).to_contain_text("With 'drop a' rather than 'drop g'")
    expect(page.locator(".board .trace")).to_have_count(1)


@pytest.mark.parametrize("name", ["rising-tide", "new-bedford"])
def test_a_table_is_copied_on_a_phone_in_80_clicks_and_analysed(site, new_page, name):
    game = st.load(name)
    state = mid_game(st.play(game, ["expert:sims=30"] * 2, seed=1))
    copier = Copier(game).copy(state.view())
    gestures = strokes(game, copier.clicks)
    assert len(gestures) <= 80
    page = new_page(**PHONE)
    page.goto(site.url)
    page.locator(".box", has_text=title_of(name).name).click()
    expect(page.locator(".card h2").first).to_have_text(title_of(name).name)
    press(page, "Set up a position")
    assert set_up(page, site, gestures).view() == game.state_from(copier.view, 0).view()


@pytest.mark.parametrize(
    ("name", "screen"), [("tricky-tides", PHONE), ("ahoy", {})], ids=["tricky-tides-phone", "ahoy"]
)
def test_a_position_with_secrets_is_changed_and_analysed(site, new_page, tmp_path, name, screen):
    game = st.load(name)
    log = st.play(game, ["expert:sims=30"] * 2, seed=1)
    # The editor opens at the last position in which no action was half done.
    *_, earlier, _, _, base = settled(log)
    copier = Copier(game, 0, log.state_at(base).view()).copy(log.state_at(earlier).view(0))
    assert len(copier.clicks) > 5
    assert any(click.startswith("@") for click in copier.clicks)
    page = new_page(**screen)
    page.goto(uploaded(site, log, tmp_path).link)
    page.wait_for_selector(".table[data-n]")
    page.get_by_label("To the latest position").click()
    expect_position(page, len(log))
    press(page, "Game")
    press(page, "Set up from here")
    gestures = strokes(game, [copier.form.pages[0].id, *copier.clicks])
    made = set_up(page, site, gestures, by_finger=bool(screen))
    assert made.view(0) == game.state_from(copier.view, 0).view(0)


def test_a_real_table_is_entered_on_a_phone_with_a_correction_and_a_hint(site, new_page):
    whole = truth("tricky-tides")
    n = next(record.n for record in whole.records if record.actor == 1 and "play" in record.move)
    wrong = next(record.n for record in whole.records if record.move == "draw sugar")
    page = new_page(**PHONE)
    table = start(page, site, "Tricky Tides", real_table="Blue")
    entries = typed_by(1, whole, n - 1)
    entries[entries.index("draw sugar")] = "draw silk"
    # Each click costs a browser's drawing, so only the first entry of each kind is clicked.
    for _, (first, *rest) in groupby(entries, lambda entry: entry.split()[0]):
        expect_position(page, made := len(table.log()), "asked")
        choose(page, first)
        page.wait_for_selector(f".table:not([data-n='{made}'])")
        enter(table, rest)
    expect_position(page, n - 1, "asked")
    press(page, "Correct")
    page.get_by_role("button", name=f"{wrong}. Chance: draw silk", exact=True).click()
    expect_position(page, wrong - 1, "asked")
    choose(page, "draw sugar")
    expect_position(page, n - 1, "asked")
    assert table.log().events() == whole.fork(n - 1).events(1)
    press(page, "Hint")
    expect(page.locator(".moves em").first).to_contain_text("Best")
    assert fits_the_screen(page)
