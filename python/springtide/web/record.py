"""A person's record against each level, from the logs, and the level to try next."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from springtide.ai.levels import LEVELS
from springtide.ai.seating import people
from springtide.engine.components import standard_components
from springtide.errors import LogError
from springtide.web.folder import Entry
from springtide.web.limits import MAX_FILES

_LADDER = (*LEVELS, "expert")
_RECENT = 3


class Result(NamedTuple):
    game: str
    person: str
    level: str
    share: float
    """Of the win."""


class Tally(Struct, frozen=True):
    level: str
    won: int
    drawn: int
    lost: int


class Record(Struct, frozen=True):
    tallies: list[Tally]
    suggested: str
    is_together: bool


@lru_cache(maxsize=MAX_FILES)
def result_of(entry: Entry, changed: float, size: int) -> Result | None:
    """Only a whole game with the standard components counts, of one person and one level."""
    try:
        log = entry.read()
    except LogError:
        return None
    header, persons = log.header, people(log.header)
    levels = {
        name.partition(":")[0] for seat, name in enumerate(header.players) if seat not in persons
    }
    is_whole = log.is_finished and header.start is None and not header.earlier
    is_standard = log.game.components == standard_components(log.game.title)
    is_own = entry.kind != "upload" and len(persons) == len(levels) == 1 and levels <= set(_LADDER)
    if not (is_whole and is_standard and is_own):
        return None
    (seat,), (level,) = persons, levels
    return Result(log.game.id, header.players[seat], level, log.state.returns()[seat])


def record(results: Sequence[Result], game: str, person: str, *, is_together: bool) -> Record:
    """A level is passed by winning more than half of the last few games at it.

    In a co-operative game the weaker partner is the harder test.
    """
    own = [one for one in results if (one.game, one.person.casefold()) == (game, person.casefold())]
    ladder = _LADDER[::-1] if is_together else _LADDER
    tallies, passed = [], -1
    for step, level in enumerate(ladder):
        if shares := [one.share for one in own if one.level == level]:
            won, lost = shares.count(1), shares.count(0)
            tallies.append(Tally(level, won, len(shares) - won - lost, lost))
            recent = shares[-_RECENT:]
            passed = step if sum(recent) > len(recent) / 2 else passed
    return Record(tallies, ladder[min(passed + 1, len(ladder) - 1)], is_together)
