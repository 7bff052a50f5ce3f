"""Who is asking about which game.

A seat's key comes in the header `Seat-Key`, which leaves `Authorization` to a proxy's login.
A script may send `Authorization: Bearer KEY` instead.
"""

import re
from typing import Any

from litestar import Request
from litestar.datastructures import State
from litestar.params import FromPath

from springtide.web.game_store import GameStore
from springtide.web.live_game import LiveGame
from springtide.web.refusals import ForbiddenError, StaleError
from springtide.web.stored_game import StoredGame

Visit = Request[Any, Any, State]
GameId = FromPath[str]


def store_of(request: Visit) -> GameStore:
    store: GameStore = request.app.state.store
    return store


async def visit(request: Visit, game: str) -> tuple[StoredGame, int | None]:
    """The game, and the seat whose key the request has."""
    stored = await store_of(request).game(game)
    return stored, stored.seat_of(_key(request))


def _key(request: Visit) -> str | None:
    """A proxy may pass on a bearer token of its own, which does not look like a key."""
    bearer = re.fullmatch(r"Bearer ([0-9a-f]{1,32})", request.headers.get("authorization", ""))
    return request.headers.get("seat-key", bearer[1] if bearer else None)


async def seated(request: Visit, game: str) -> tuple[LiveGame, int]:
    stored, seat = await visit(request, game)
    if seat is None:
        raise ForbiddenError("That needs the link of a seat.")
    if not isinstance(stored, LiveGame):
        raise StaleError("The game is over.")
    return stored, seat
