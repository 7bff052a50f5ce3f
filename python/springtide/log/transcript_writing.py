"""A game as plain text that a person can read and post."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from springtide._util.arguments import printable, shown
from springtide._util.files import FilePath, as_path, new_file
from springtide.engine.components import standard_components
from springtide.engine.game import Game
from springtide.engine.overrides import as_data
from springtide.engine.presentation import Heading
from springtide.engine.state import CHANCE
from springtide.errors import LogError
from springtide.log.log import Log
from springtide.log.projections import known_to, narrate
from springtide.log.records import HIDDEN

_CAVEAT = "A Springtide transcript. It holds no events, so it opens while its moves stay legal."
_PARTIAL = "A Springtide transcript without the game's secrets. It can be read, but not imported."


def write_transcript(log: Log, path: FilePath, *, audience: Sequence[int] = ()) -> None:
    """Write a log's moves to a new text file. They must follow today's rules.

    With an audience of seats, it holds only the moves that they all saw, and no seed of draws.
    """
    if not isinstance(log, Log):
        raise LogError(f"a transcript is made from a log, not from {shown(log)}")
    log.verify()
    if set(audience) == {log.header.seat}:
        audience = ()
    text = "\n".join([*_header(log, audience), "", *_moves(log, audience), ""])
    with new_file(as_path(path, LogError)) as file:
        file.write(text.encode())


def actor_name(game: Game, actor: int) -> str:
    return "Chance" if actor == CHANCE else game.seat_names[actor]


def _header(log: Log, audience: Sequence[int]) -> Iterator[str]:
    game, end = log.game, log.state
    yield _comment(_PARTIAL if audience and game.has_secrets else _CAVEAT)
    yield f"Game: {game.id}"
    for option, value in as_data(game.options).items():
        if value is not None:
            yield f"{option.replace('_', ' ').capitalize()}: {_option(value)}"
    yield f"Seats: {', '.join(map(_name, log.header.players))}"
    for seating in log.header.earlier:
        yield f"Earlier: to move {seating.moves}: {', '.join(map(_name, seating.players))}"
    if not audience or log.header.chance == "manual":
        yield f"Seed: {log.header.seed}"
    if log.header.chance == "manual":
        yield "Draws: manual"
    if log.header.seat is not None:
        yield f"Known to: {game.seat_names[log.header.seat]}"
    if log.shown:
        yield f"Shown at the end: {', '.join(log.shown)}"
    yield f"Revision: {game.revision}"
    yield f"Format: {log.header.format}"
    standard = as_data(standard_components(game.title))
    for steps, value in _changes(standard, as_data(game.components), ()):
        yield f"Component: {'.'.join(steps)} = {json.dumps(value)}"
    if log.header.start is not None:
        is_secret = audience and game.has_secrets
        yield f"Start: {HIDDEN if is_secret else json.dumps(log.header.start)}"
    scores = ", ".join(map("{} {}".format, game.seat_names, end.scores()))
    result = game.title.narrator.outcome(end) if end.is_over else "Unfinished."
    yield _comment(f"{scores}. {result}")


def _moves(log: Log, audience: Sequence[int]) -> Iterator[str]:
    game, headings = log.game, list[str]()
    for record in log.records:
        for heading in headings:
            yield from ("", _comment(heading))
        actor = actor_name(game, record.actor)
        label = f"{actor}: " if re.fullmatch(r"[\w' -]+", actor) else ""
        seen = known_to(game, record.events, audience)
        is_seen = tuple(seen) == record.events and record.move != HIDDEN
        move = game.move(record.move) if is_seen else HIDDEN
        yield f"{record.n}. {label}{move}"
        headings = [line for line in narrate(game, seen) if isinstance(line, Heading)]


def _comment(text: str) -> str:
    return "# " + printable(" ".join(text.split()))


def _name(name: str) -> str:
    return name if re.fullmatch(r"[\w:=.'-]+( [\w:=.'-]+)*", name) else json.dumps(name)


def _option(value: object) -> str:
    words: list[Any] = value if isinstance(value, list) else [value]
    if words and all(isinstance(word, str) and re.fullmatch(r"[a-z_-]+", word) for word in words):
        return ", ".join(words)
    return json.dumps(value)


def _changes(old: Any, new: Any, steps: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The smallest parts of `new` that differ from `old`, with the steps that lead to each."""
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = ({str(index): item for index, item in enumerate(one)} for one in (old, new))
    if (
        isinstance(old, dict)
        and isinstance(new, dict)
        and old.keys() == new.keys()
        and all(re.fullmatch(r"[\w-]+", key) for key in new)
    ):
        for key in new:
            yield from _changes(old[key], new[key], (*steps, key))
    else:
        yield steps, new
