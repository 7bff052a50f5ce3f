"""Telling a bot what has happened, as its seat saw it."""

from collections.abc import Callable
from copy import deepcopy

from msgspec.structs import replace

from springtide.ai.own_bots import parameters_of
from springtide.ai.players import Player
from springtide.engine.game import Game
from springtide.engine.structs import Event
from springtide.log.log import Log
from springtide.log.records import HIDDEN, Record


def is_observer(player: Player) -> bool:
    return callable(getattr(player, "observe", None))


def as_seen_by(game: Game, record: Record[Event], seat: int) -> Record[Event]:
    events = tuple(game.redact(record.events, seat))
    return record if events == record.events else replace(record, move=HIDDEN, events=events)


class Briefing:
    """Calls a bot's optional `begin_game(game, seat, start)` and `observe(record)`.

    Moves are told in arrears, just before the bot is asked or when the game ends. So all of its
    code runs on its own time, and a failure there is its own.
    """

    def __init__(self, player: Player, seat: int) -> None:
        self._seat = seat
        self._begin = getattr(player, "begin_game", None)
        self._observe = getattr(player, "observe", None)
        self._told: int | None = None

    @property
    def is_wanted(self) -> bool:
        return callable(self._begin) or callable(self._observe)

    def catch_up(self, log: Log) -> None:
        if self._told is None:
            self._told = 0
            if callable(self._begin):
                is_told = log.header.start is not None and "start" in parameters_of(self._begin)
                more = {"start": log.state_at(0).view(self._seat)} if is_told else {}
                self._begin(log.game, self._seat, **more)
        if callable(self._observe):
            for record in log.records[self._told :]:
                self._told += 1
                self._observe(as_seen_by(log.game, record, self._seat))


def briefed_on(player: Player, seat: int, story: Callable[[], Log]) -> Player:
    """The player, told of a game that is new to it. One without `begin_game` could not know that,
    so a copy of it is told."""
    if not Briefing(player, seat).is_wanted:
        return player
    told = player if hasattr(player, "begin_game") else deepcopy(player)
    Briefing(told, seat).catch_up(story())
    return told
