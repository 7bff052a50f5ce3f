"""The page, in Chromium."""

import json
import random
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import springtide as st
from springtide.engine.components import components_path
from springtide.games.registry import configure, title_of
from springtide.web import game_store
from tests.web.clicking import PHONE, click_on, expect_position, press, start, visitor_at
from tests.web.leaks import check_position, check_snapshot
from tests.web.visitors import FIXTURES, serving, to_move

HERE, AWAY = "Person at this device", "Person by link"

# The same rules with an earlier end, since each click costs a browser's drawing.
SHORTER = {
    "new-bedford": ("rounds = 12", "rounds = 4"),
    "tricky-tides": ("rounds = 3", "rounds = 1"),
    "ahoy": ("rounds = 30", "rounds = 2"),
}

# Keeps every answer that the page's script is given.
_LISTEN = """
window.heard = [];
const fetched = window.fetch;
window.fetch = async (address, request) => {
  const response = await fetched(address, request);
  heard.push([address, await response.clone().text()]);
  return response;
};"""


@pytest.mark.parametrize("game", st.games())
def test_a_game_is_played_to_its_end_by_clicking_and_no_secret_is_sent(
    site, new_page, game, tmp_path, monkeypatch
):
    text = components_path(title_of(game)).read_text()
    (tmp_path / "short.toml").write_text(text.replace(*SHORTER.get(game, ("", ""))))
    monkeypatch.setattr(
        game_store,
        "configure",
        lambda game, options, _: configure(game, options, tmp_path / "short.toml"),
    )
    monkeypatch.setattr(game_store, "seed_or_random", lambda _: 3**70)
    page = new_page()
    page.add_init_script(_LISTEN)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    person = start(page, site, title_of(game).name, HERE, "AI: random moves")
    if person.look()["is_guided"]:  # which is a game with just such a change
        press(page, "Begin")
    assert (click_on(page, random.Random(1)) > 0) == (title_of(game).svg_board is not None)

    log = person.log()
    log.verify()
    expect(page.locator(".status")).to_have_text(title_of(game).narrator.outcome(log.state))
    assert all(address.startswith(site.url) for address in requested)
    heard = json.loads(page.evaluate("JSON.stringify(heard)"))
    answers = [(urlsplit(address).path, text) for address, text in heard if person.id in address]
    assert len(answers) > sum(record.actor == 0 for record in log.records) / 2
    for path, text in answers:
        assert log.header.seed not in text
        if "/positions/" in path:
            check_position(json.loads(text), log, 0)
        elif path.endswith(person.id):
            check_snapshot(json.loads(text), log, 0)
        elif path.endswith("/rules"):
            (other,) = site.begin(game, "human", "random")
            assert json.loads(text) == other.get("/rules").json()
        elif not path.endswith("/result"):  # which is refused until the game is over
            assert set(json.loads(text)) == {"at"}


def test_the_keyboard_alone_moves_takes_a_hint_and_explains_a_spot(site, new_page):
    page = new_page()
    red = start(page, site, "New Bedford", HERE, "AI: random moves")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("start 2 food 3 wood 0 brick")
    page.locator(".moves [data-move='start 2 food 3 wood 0 brick']").press("Enter")
    expect_position(page, 2, "asked")
    assert red.log().records[0].move == "start 2 food 3 wood 0 brick"
    expect(page.locator(".spot.changed").first).to_be_visible()

    spot = page.locator(".spot.target").first
    spot.focus()
    expect(page.get_by_role("tooltip")).to_have_text(spot.get_attribute("data-tip"))
    page.keyboard.press("l")
    best = page.locator(".moves [data-move]", has_text="★ Best").get_attribute("data-move")
    spot.blur()
    page.keyboard.press("Space")
    page.wait_for_selector(".table:not([data-n='2'])")
    assert red.log().records[2].move == best
    press(page, "Marks and keys")
    expect(page.locator("kbd", has_text="↓")).to_be_visible()


def test_a_double_click_is_one_move_and_a_take_back_undoes_it(site, new_page):
    page = new_page()
    red = start(page, site, "Connect Four", HERE, "AI: random moves")
    box = page.locator(".moves [data-move]").first.bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect_position(page, 2, "asked")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "Take back")
    expect_position(page, 0, "asked")
    assert red.log().header.parent.moves == 0


def test_a_watcher_ends_a_game_of_bots(site, new_page):
    page = new_page()
    watcher = start(page, site, "New Bedford", "AI: expert", "AI: expert")
    page.on("dialog", lambda question: question.accept())
    press(page, "Game")
    press(page, "End the game")
    expect(page.get_by_text("The game was ended.")).to_be_visible()
    assert not watcher.look()["is_live"]


def test_opponents_are_narrated_a_step_at_a_time(site, new_page):
    page = new_page()
    (watcher,) = site.begin("connect-four", "human", "random")
    page.clock.install()
    page.goto(watcher.link)
    press(page, "Game")
    page.get_by_label("Pace of the narration").select_option(label="Slow")
    page.keyboard.press("Escape")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 3600"))
    watcher.move()
    watcher.wait()
    expect_position(page, 1, "watching")
    expect(page.get_by_role("button", name="Skip")).to_be_visible()
    page.clock.run_for(10_000)
    expect_position(page, 2, "asked")


def test_a_friend_joins_by_link_on_a_phone_and_agrees_to_a_take_back(site, new_page):
    page, phone = new_page(), new_page(**PHONE)
    red = start(page, site, "New Bedford", HERE, AWAY)
    phone.goto(page.get_by_label("Link of Blue").input_value())
    page.keyboard.press("Escape")
    red.move()
    expect_position(phone, 1, "asked")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_role("button", name="Zoom in").first.tap()
    assert phone.locator(".pane").first.evaluate("pane => pane.scrollWidth") > 390
    press(page, "Take back")
    phone.get_by_role("button", name="Agree").tap()
    expect_position(page, 0, "asked")


def test_the_marks_of_legal_moves_do_not_shrink_with_a_phones_map(site, new_page):
    phone = new_page(**PHONE)
    phone.goto(site.begin("connect-four", "human", "human")[0].link)
    mark = phone.locator(".spot.target > .halo").first
    expect(mark).to_have_css("vector-effect", "non-scaling-stroke")


def test_people_at_one_device_are_not_shown_each_others_cards(site, new_page):
    page = new_page()
    first = start(page, site, "Tricky Tides", HERE, HERE)
    while first.look()["turn"]:
        first.move()
    page.get_by_role("button", name=re.compile("^Hide my cards")).click()
    expect(page.locator(".board")).to_have_count(0)
    page.get_by_role("button", name=re.compile("^I am")).click()
    page.wait_for_selector(".table[data-phase=asked]")
    second = visitor_at(page, site)
    assert second.look()["you"] == 1

    page.get_by_role("link", name="Springtide").click()
    page.get_by_role("link", name="Continue as Blue").click()
    page.wait_for_selector(".table[data-phase=asked]")
    assert page.url == second.link


def test_a_page_carries_on_after_a_restart(tmp_path, new_page):
    page = new_page()
    with serving(tmp_path) as site:
        people = site.begin("connect-four", "human", "human")
        page.goto(people[1].link)
        expect_position(page, 0)
    expect(page.get_by_role("alert")).to_contain_text("Trying again")
    with serving(tmp_path, port=urlsplit(site.url).port) as site:
        to_move([person.at(site) for person in people]).move()
        expect_position(page, 1, "asked")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_an_upload_is_stepped_through_viewed_as_a_seat_and_played_on(site, new_page, tmp_path):
    markup = "<img src=x onerror=alert(1)></script>"
    log = st.read_log(FIXTURES / "tricky-tides.jsonl").fork(120)
    log.header = replace(log.header, players=(markup, "human", "my_module:MyBot"))
    log.save(tmp_path / "game.jsonl")
    page = new_page()
    page.goto(site.url)
    page.locator("input[type=file]").set_input_files(log.path)
    expect(page.locator(".scores")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)

    page.keyboard.press("End")
    expect_position(page, 120)
    dealt = [line for line in log.narration() if line not in log.narration(1)]
    expect(page.locator(".story")).to_contain_text(dealt[0].strip())
    page.get_by_label("View", exact=True).select_option(label=f"As {log.game.seat_names[1]} saw it")
    expect(page.locator(".story")).not_to_contain_text(dealt[0].strip())

    press(page, "Game")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the log").click()
    assert download.value.path().read_bytes() == log.path.read_bytes()
    page.keyboard.press("Escape")

    press(page, "Play on from here")
    page.get_by_label("Seat 1").select_option(label=HERE)
    press(page, "Play on")
    expect(page.locator(".banner")).to_contain_text("goes on from another")
    assert visitor_at(page, site).log().records[:120] == log.records
    page.get_by_role("link", name="Springtide").click()
    expect(page.locator(".saved")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_the_review_finds_a_blunder_and_plays_the_better_move(
    site, new_page, tmp_path, monkeypatch
):
    # A board this small is solved at once.
    (small := tmp_path / "small.toml").write_text("board = { columns = 5, rows = 4 }")
    monkeypatch.setattr(game_store, "configure", lambda game, kept, _: configure(game, kept, small))
    red, yellow = site.begin("connect-four", "human", "human")
    columns = [offer["move"] for offer in red.look()["turn"]["offers"]]
    # Red stacks three, fails to add the fourth, and Yellow's own stack wins.
    for person, column in zip([red, yellow] * 4, [0, 1, 0, 1, 0, 1, 4, 1], strict=True):
        person.post("/moves", at=person.look()["at"], move=columns[column])
    page = new_page()
    page.goto(red.stranger.link)
    press(page, "Review")
    expect(page.locator(".graph .chance")).to_have_count(2)
    expect(page.locator(".graph .mark[data-n='6']")).to_contain_text("??")
    page.get_by_label("Position in the game").fill("5")
    expect_position(page, 5)
    page.keyboard.press("b")
    expect_position(page, 6)
    expect(page.locator(".verdict")).to_contain_text("Red: blunder")
    expect(page.locator(".verdict")).to_contain_text("rather than")
    press(page, "Play the better move")
    expect_position(page, 7, "over")
    expect(page.locator(".status")).to_contain_text("Red wins")


def test_a_replay_file_steps_through_its_game_offline(run, new_page):
    log = st.read_log(FIXTURES / "new-bedford.jsonl")
    assert run("replay", log.path, "--html", "game.html", "--at", 20).status == 0
    page = new_page(offline=True)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(Path("game.html").resolve().as_uri())
    expect_position(page, 0)
    page.keyboard.press("ArrowRight")
    expect_position(page, 1)
    page.keyboard.press("End")
    expect_position(page, 20)
    expect(page.locator(".story")).to_contain_text(log.fork(20).narration()[-1].strip())
    expect(page.locator(".scores small").first).to_have_text("MCTS")
    assert requested == [page.url]
