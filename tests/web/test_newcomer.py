"""Learning, following and finishing a game from the page alone, in Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect

import springtide as st
from tests.web.clicking import PHONE, click_on, point_on, press, start, visitor_at
from tests.web.test_analysis import uploaded

_BOX = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"


def sit_at(page, site, tmp_path, name, is_wanted, **options):
    """Take the seat that is to act at the first position of a game that is wanted."""
    game = st.load(name, **options)
    log = st.play(game, ["expert:sims=2"] * game.players, seed=1)
    n = next(n for n, state in enumerate(log.replay()) if state.actor >= 0 and is_wanted(n, state))
    state = log.state_at(n)
    seats = ["human" if seat == state.actor else "random" for seat in range(game.players)]
    (person,) = site.seated(uploaded(site, log, tmp_path).post("/play-on", moves=n, seats=seats))
    page.goto(person.link)
    page.wait_for_selector(".table[data-phase=asked]")
    return person, n


def offers(start):
    return lambda _, state: any(str(move).startswith(start) for move in state.legal_moves())


def made(page, person, n, count):
    """The first decisions after move n, once the page has made that many."""
    while True:
        title, log = person.log().game.title, person.log()
        own = [
            record.move
            for record in log.records[n:]
            if record.actor >= 0 and record.move != str(title.auto_pass(log.state_at(record.n - 1)))
        ]
        if len(own) >= count:
            return own[:count]
        page.wait_for_timeout(50)


def longest_shortcut(person):
    return max(person.look()["turn"]["shortcuts"], key=lambda one: len(one["then"]))


def test_a_guided_game_teaches_ends_with_a_score_sheet_and_leads_to_a_full_one(site, new_page):
    page = new_page()
    page.goto(site.url)
    page.locator(".box", has_text="Tricky Tides").click()
    expect(page.locator(".card h2").first).to_have_text("Tricky Tides")
    page.get_by_placeholder("Name").fill("<b>Ann")
    press(page, "Learn to play")
    press(page, "Begin")
    expect(page.locator(".lesson")).to_contain_text("Your port")
    click_on(page, random.Random(1))
    first = visitor_at(page, site)
    totals = page.locator("dialog .score-sheet tfoot td")
    expect(totals).to_have_text(list(map(str, first.log().state.scores())))
    expect(page.locator("dialog")).to_contain_text("<b>Ann (Red)")
    expect(page.locator("dialog .turning")).to_contain_text(
        re.compile("chance went|No single turn")
    )
    press(page, "Play a full game")
    page.wait_for_selector(".table[data-phase=asked]")
    again = visitor_at(page, site).log()
    assert (again.header.players, again.game) == (("<b>Ann", "beginner"), st.load("tricky-tides"))


def test_a_wrong_click_is_explained_and_a_name_is_looked_up(site, new_page, tmp_path):
    page = new_page()
    sit_at(page, site, tmp_path, "new-bedford", offers("place forest"))
    page.locator('[data-spot="site-bank"]').click()
    expect(page.get_by_role("tooltip")).to_contain_text("(NB-")
    page.mouse.click(*point_on(page, "site-forest"))
    expect(page.locator(".spoken")).to_contain_text("goes to the Forest")
    page.locator(".story .term", has_text="Forest").first.click()
    expect(page.locator("dialog article").first).to_contain_text("wood")


@pytest.mark.parametrize(
    ("name", "first"), [("rising-tide", "drive"), ("ahoy", "sail")], ids=["drive", "die"]
)
def test_one_gesture_makes_several_moves(site, new_page, tmp_path, name, first):
    page = new_page()
    person, n = sit_at(page, site, tmp_path, name, offers(first))
    shortcut = longest_shortcut(person)
    for spot in shortcut["clicks"]:
        page.mouse.click(*point_on(page, spot))
    if page.locator(".menu").count():
        page.locator(".menu").get_by_text(shortcut["words"], exact=True).click()
    moves = [shortcut["move"], *shortcut["then"]]
    assert len(moves) > 1
    assert made(page, person, n, len(moves)) == moves
    page.wait_for_selector(".table[data-phase=asked]")
    press(page, "Take back")
    expect(page.locator(".count")).to_have_text(f"{n} / {n}")


def test_a_tile_is_turned_on_the_map(site, new_page, tmp_path):
    page = new_page()
    person, n = sit_at(page, site, tmp_path, "ahoy", offers("lay"))
    second = person.look()["turn"]["offers"][1]["move"]
    page.locator(".turns.shown").click()
    press(page, "Lay it so")
    assert made(page, person, n, 1) == [second]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_piece_flies_unless_motion_is_reduced(site, new_page, tmp_path, motion):
    page = new_page(reduced_motion=motion)
    sit_at(page, site, tmp_path, "new-bedford", offers("place forest"))
    page.evaluate(
        "new MutationObserver(() => { window.flew ||= Boolean(document.querySelector('.ghost')) })"
        ".observe(document.body, { childList: true })"
    )
    page.mouse.click(*point_on(page, "site-forest"))
    expect(page.locator(".spoken")).to_contain_text("goes to the Forest")
    assert page.evaluate("Boolean(window.flew)") == (motion != "reduce")


def test_on_a_phone_the_trick_is_in_view_and_a_slip_is_undone(site, new_page, tmp_path):
    page = new_page(**PHONE)
    person, n = sit_at(
        page, site, tmp_path, "tricky-tides", lambda _, state: "following" in state.question()
    )
    trick, hand, prompt = (
        page.evaluate(_BOX, one) for one in ("[data-panel=trick]", ".spot.target", ".prompt")
    )
    assert 0 <= trick["top"] < hand["bottom"] <= prompt["top"]
    press(page, "Hint")
    expect(page.locator(".prompt .evaluation")).to_contain_text("Hint: ")
    card = page.locator(".spot.target").first.get_attribute("data-spot")
    page.touchscreen.tap(*point_on(page, card))
    press(page, "Undo")
    expect(page.locator(".count")).to_have_text(f"{n} / {n}")
    assert len(person.log()) == n


def test_what_matters_is_in_view_on_a_laptop(site, new_page, tmp_path):
    page = new_page(viewport={"width": 1440, "height": 900})
    sit_at(page, site, tmp_path, "ahoy", lambda n, _: n > 450, players=4)
    assert page.evaluate(_BOX, ".centre svg")["width"] > 0.45 * 1440
    page.goto("about:blank")
    sit_at(page, site, tmp_path, "rising-tide", lambda n, _: n > 90, players=4)
    assert page.evaluate(_BOX, "[data-panel=failure-deck]")["bottom"] <= 900


def test_the_lobby_keeps_the_record_of_a_game_that_is_put_away(site, new_page):
    page = new_page()
    start(page, site, "Connect Four", "Person at this device", "AI: beginner")
    click_on(page, random.Random(1))
    page.get_by_role("link", name="Lobby").click()
    press(page, "Put away")
    expect(page.get_by_role("button", name="Put away", exact=True)).to_have_count(0)
    page.reload()
    expect(page.locator(".record td").first).to_have_text("Beginner")
