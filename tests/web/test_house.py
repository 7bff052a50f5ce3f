"""`serve --player NAME=SPEC`."""

from pathlib import Path

import pytest

from springtide.ai import networks
from tests.web.clicking import start
from tests.web.visitors import serving

WEIGHTS = Path(networks.__file__).parent / "weights" / "new-bedford.safetensors"
PLAYERS = {"Lefty": "tests.web.test_house:Lefty:secret=hush", "Own": f"casual:weights={WEIGHTS}"}


class Lefty:
    def __init__(self, secret):
        self.heard = 0

    def observe(self, record):
        self.heard += 1
        assert record.n == self.heard

    def choose(self, state, seed):
        return state.legal_moves()[0]


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "games", players=PLAYERS) as site:
        yield site


def test_a_house_player_plays_under_its_name_alone_and_again_after_a_restart(tmp_path):
    with serving(tmp_path, players=PLAYERS) as site:
        (person,) = site.begin("connect-four", "house:Lefty", "human")
        person.move()
        assert [seat["is_person"] for seat in person.wait()["seats"]] == [False, True]
        assert "hush" not in person.get().text + site.http.get("games").text
    with serving(tmp_path, players=PLAYERS) as site:
        person = person.at(site)
        assert person.propose("take-back").status_code == 200
        person.move()
        person.wait()
        assert person.log().header.players == ("house:Lefty", "human")
        assert [record.move for record in person.log().records] == ["drop a"] * 3
    with serving(tmp_path) as site:
        assert "does not seat" in person.at(site).get().text


def test_weights_are_offered_only_for_their_game_and_a_request_names_no_other_player(site):
    def offered(game):
        return site.http.post("form", json={"game": game}).json()["house"]

    assert (offered("new-bedford"), offered("ahoy")) == (
        ["house:Lefty", "house:Own"],
        ["house:Lefty"],
    )
    for seat in ("house:Own", "house:Nobody", PLAYERS["Lefty"], "engine:touch started"):
        refused = site.http.post("games", json={"game": "ahoy", "seats": ["human", seat]})
        assert (refused.status_code, "has no player" in refused.text) == (400, True)


def test_the_lobby_offers_a_house_player(site, new_page):
    visitor = start(new_page(), site, "Connect Four", "Person at this device", "AI: Lefty")
    assert visitor.log().header.players == ("human", "house:Lefty")


@pytest.mark.parametrize(
    ("offer", "cause"),
    [("Bot", "KEY=VALUE"), ("a b=random", "NAME"), ("Me=human", "a bot"), ("X=exprt", "expert")],
)
def test_a_bad_offer_stops_the_server_from_starting(run, offer, cause):
    assert cause in run("serve", "--port", 0, "--player", offer).err
