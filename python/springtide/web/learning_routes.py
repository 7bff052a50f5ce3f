"""The addresses for the rules, for a game's result, and for a person's record."""

import asyncio
from functools import partial

from litestar import get
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from springtide.engine.guide import Entry
from springtide.games.registry import is_first_game, load
from springtide.web import record, result
from springtide.web.visits import GameId, Visit, store_of, visit


class Rules(Struct, frozen=True):
    entries: list[Entry]
    briefing: list[Entry]
    """For the visitor's seat."""
    note: str
    """How a guided game differs from a full one."""


@get("/api/games/{game:str}/rules")
async def rules(request: Visit, game: GameId) -> Rules:
    stored, you = await visit(request, game)
    played, guide = stored.log.game, stored.log.game.title.guide
    first = guide.first_game(played.title)
    note = first.note if first and is_first_game(played) else ""
    return Rules(list(guide.entries(played)), guide.briefing(played, you or 0), note)


@get("/api/games/{game:str}/result")
async def outcome(request: Visit, game: GameId) -> result.Result:
    stored, _ = await visit(request, game)
    return await store_of(request).searches.analyse(partial(result.result, stored.log))


@get("/api/records/{title:str}")
async def standing(
    request: Visit, title: FromPath[str], name: FromQuery[str] = ""
) -> record.Record:
    game, results = load(title), await asyncio.to_thread(store_of(request).results)
    person = " ".join(name.split()) or "human"
    return record.record(results, game.id, person, is_together=game.sides == 1)


ROUTES = [rules, outcome, standing]
