"""Judging what a seat was sent, by worlds that the seat cannot tell from the true one."""

from msgspec import json

from springtide.games.drawing import board
from springtide.log.projections import narrate
from springtide.web import turns

# A new field must be added here, and so be thought about.
SNAPSHOT = {"game", "title", "seats", "has_secrets", "is_live", "is_sealed", "is_continued"}
SNAPSHOT |= {
    "you",
    "viewer",
    "at",
    "version",
    "steps",
    "follows_on",
    "turn",
    "proposal",
    "can_stop",
}
SNAPSHOT |= {"house", "can_set_up", "is_real_table", "known_to", "closing", "entered", "is_guided"}


def check_position(sent, log, seat):
    """It is just what a world with every secret drawn afresh would show."""
    twin = log.state_at(sent["n"]).resample(seat, 12345)
    game, since = log.game, sent["since"]
    events = game.redact([e for one in log.records[since : sent["n"]] for e in one.events], seat)
    before = log.state_at(since).resample(seat, 12345).view(seat)
    flights = game.title.shown_board.flights(game, before, events)
    assert sent == {
        "n": sent["n"],
        "since": since,
        "flights": json.decode(json.encode(list(flights))),
        "panels": [panel.svg() for panel in board(twin, seat)],
        "actor": None if twin.actor == -1 else twin.actor,
        "scores": twin.scores(),
        "outcome": log.game.title.narrator.outcome(twin) if twin.is_over else None,
    }


def check_steps(steps, log, seat):
    """Each tells the events as the seat saw them, and names no move."""
    for step in steps:
        start = step["n"]
        while start > 0 and log.records[start - 1].actor == -1:
            start -= 1
        actor = log.records[start - 1].actor if start else None
        events = [e for record in log.records[max(start - 1, 0) : step["n"]] for e in record.events]
        told = list(narrate(log.game, log.game.redact(events, seat)))
        gists = {line["gist"] for line in step["lines"] if "gist" in line}
        assert gists <= {
            log.game.title.commentator.gist(log.game, event, turn)
            for event in log.game.redact(events, seat)
            for turn in range(log.game.players)
        }
        assert {**step, "lines": [line["text"] for line in step["lines"]]} == {
            "n": step["n"],
            "seat": actor,
            "lines": told,
        }


def check_snapshot(sent, log, seat):
    assert set(sent) == SNAPSHOT
    assert sent["you"] == sent["viewer"] == seat
    check_steps(sent["steps"], log, seat)
    if sent["turn"] is not None:
        twin = log.state_at(int(sent["at"].partition(".")[2])).resample(seat, 12345)
        assert twin.actor == seat
        assert sent["turn"] == json.decode(json.encode(turns.turn(twin, seat)))
        offered = [(offer["move"], offer["words"]) for offer in sent["turn"]["offers"]]
        assert offered == [(str(move), twin.describe(move)) for move in twin.legal_moves()]
