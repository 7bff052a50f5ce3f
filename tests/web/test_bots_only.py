"""Games in which no person sits."""

import threading

import pytest

from springtide.ai import Expert
from springtide.web import limits


@pytest.fixture
def held_experts(monkeypatch):
    """Each search of an expert counts itself in `begun`, and lasts until `let_go` is set."""
    begun, let_go = threading.Semaphore(0), threading.Event()

    def choose(self, state, seed):
        begun.release()
        let_go.wait(120)
        return state.legal_moves()[0]

    monkeypatch.setattr(Expert, "choose", choose)
    yield begun, let_go
    let_go.set()


def test_whoever_watches_can_end_the_game(site, held_experts):
    (watcher,) = site.begin("tricky-tides", "expert", "expert")
    assert watcher.propose("take-back", moves=0).status_code == 403
    assert watcher.propose("end").status_code == 200
    assert not watcher.look()["is_live"]
    assert watcher.log().path.name.endswith("-ended.jsonl")


def test_a_stranger_cannot_end_a_persons_game(site):
    (red,) = site.begin("connect-four", "human", "random")
    assert red.stranger.propose("end").status_code == 403
    assert red.look()["is_live"]


def test_bots_search_only_while_a_page_asks(site, monkeypatch):
    monkeypatch.setattr(limits, "WATCHED_SECONDS", 0)
    (watcher,) = site.begin("connect-four", "random", "random")
    (red,) = site.begin("connect-four", "human", "random")
    for moves in (1, 2):
        watcher.look(wait=watcher.look()["version"])
        # While a round is played elsewhere, bots that went on unwatched would move too.
        red.move()
        red.wait()
        assert len(watcher.log()) == moves


def test_a_person_never_queues_behind_bots(site, held_experts):
    begun, _ = held_experts
    for _ in range(limits.SEARCHES_AT_ONCE):
        site.begin("connect-four", "expert", "expert")[0].look()
    assert begun.acquire(timeout=120)
    (red,) = site.begin("connect-four", "human", "random")
    red.move()
    red.wait()
    assert sorted(row["moves"] for row in site.listed()) == [0] * limits.SEARCHES_AT_ONCE + [2]
