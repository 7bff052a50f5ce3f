"""The addresses for the lobby and for play, and the application that serves all."""

import asyncio
import logging
from pathlib import PurePath

from litestar import Litestar, Response, get, post
from litestar.datastructures import State
from litestar.exceptions import HTTPException, ValidationException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.params import FromPath, FromQuery, JSONBody
from msgspec.structs import replace

from springtide._util.arguments import printable
from springtide.errors import IllegalMoveError, SpringtideError, UsageError
from springtide.web import analysis_routes, learning_routes, lobby, messages
from springtide.web.assets import MEDIA_TYPES, assets
from springtide.web.explanations import Candidate
from springtide.web.game_store import GameStore
from springtide.web.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES
from springtide.web.live_game import LiveGame
from springtide.web.real_table import RealTable
from springtide.web.refusals import (
    ForbiddenError,
    MissingError,
    RequestError,
    StaleError,
)
from springtide.web.visits import GameId, Visit, seated, store_of, visit

_LONGEST_WAIT = 25

_logger = logging.getLogger(__name__)


@get(["/", "/page/{name:str}"])
async def page(request: Visit) -> Response[str]:
    name = request.path_params.get("name", "index.html")
    if name not in assets():
        raise MissingError("There is no such file.")
    return Response(assets()[name], media_type=MEDIA_TYPES[PurePath(name).suffix])


@get("/api/boxes")
async def boxes() -> list[lobby.Box]:
    return await asyncio.to_thread(lobby.boxes)


@post("/api/form", status_code=200)
async def form(request: Visit, data: JSONBody[messages.Choice]) -> lobby.Form:
    return lobby.form(data, store_of(request).house)


@get("/api/games")
async def games(
    request: Visit, skip: FromQuery[int] = 0, away: FromQuery[bool] = False
) -> dict[str, object]:
    listing = store_of(request).listing
    rows, has_more = await asyncio.to_thread(listing, max(skip, 0), is_away=away)
    return {"games": rows, "has_more": has_more}


@post("/api/games")
async def begin(request: Visit, data: JSONBody[messages.NewGame]) -> messages.Opened:
    return await store_of(request).begin(data)


@post("/api/uploads", request_max_body_size=MAX_UPLOAD_BYTES)
async def upload(request: Visit) -> messages.Opened:
    entry = await asyncio.to_thread(store_of(request).folder.add, await request.body())
    return messages.Opened(entry.id, {})


@get("/api/games/{game:str}")
async def snapshot(
    request: Visit,
    game: GameId,
    view: FromQuery[str] = "own",
    since: FromQuery[str] = "",
    wait: FromQuery[str] = "",
    stops: FromQuery[bool] = False,
) -> messages.SeatSnapshot:
    """With `wait`, a live game answers once it is no longer at that version."""
    stored, you = await visit(request, game)
    viewer = stored.viewer(view, you)
    if isinstance(stored, LiveGame):
        stored.attend(you, stops)
        await stored.wait(wait, _LONGEST_WAIT)
    house = store_of(request).house.offers(stored.log.game)
    return replace(stored.snapshot(you, viewer, since), house=house)


@get("/api/games/{game:str}/positions/{n:int}")
async def position(
    request: Visit, game: GameId, n: FromPath[int], view: FromQuery[str] = "own"
) -> messages.Position:
    stored, you = await visit(request, game)
    return stored.position(n, you, stored.viewer(view, you))


@get("/api/games/{game:str}/log")
async def download(request: Visit, game: GameId) -> Response[bytes]:
    stored, you = await visit(request, game)
    name = f"{stored.log.game.id}-{stored.entry.id[:8]}.jsonl"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(stored.download(you), media_type="application/octet-stream", headers=headers)


@post("/api/games/{game:str}/review", status_code=200)
async def review(
    request: Visit, game: GameId, data: JSONBody[messages.ReviewWanted]
) -> messages.Progress:
    """Start a review, or tell how it is getting on."""
    stored, you = await visit(request, game)
    return store_of(request).reviews.progress(stored, data.moves, you)


@post("/api/games/{game:str}/play-on")
async def play_on(request: Visit, game: GameId, data: JSONBody[messages.PlayOn]) -> messages.Opened:
    stored, you = await visit(request, game)
    return await store_of(request).play_on(stored, data, you)


@post("/api/games/{game:str}/rematch")
async def rematch(
    request: Visit, game: GameId, data: JSONBody[messages.Sitting]
) -> messages.Opened:
    stored, _ = await visit(request, game)
    return await store_of(request).rematch(stored, data)


@post("/api/games/{game:str}/shelf", status_code=200)
async def shelve(
    request: Visit, game: GameId, data: JSONBody[messages.Shelving]
) -> dict[str, bool]:
    entry = await asyncio.to_thread(store_of(request).folder.find, game)
    await asyncio.to_thread(entry.shelve, is_away=data.is_away)
    return {"is_away": data.is_away}


@post("/api/games/{game:str}/moves", status_code=200)
async def move(request: Visit, game: GameId, data: JSONBody[messages.MoveMade]) -> dict[str, str]:
    live, seat = await seated(request, game)
    return {"at": await live.move(seat, data.at, data.move)}


@post("/api/games/{game:str}/hint", status_code=200)
async def hint(request: Visit, game: GameId, data: JSONBody[messages.Answer]) -> list[Candidate]:
    live, seat = await seated(request, game)
    return await live.hint(seat, data.at)


@post("/api/games/{game:str}/proposals", status_code=200)
async def propose(
    request: Visit, game: GameId, data: JSONBody[messages.Proposed]
) -> dict[str, int | None]:
    stored, _ = await visit(request, game)
    if data.kind == "end" and isinstance(stored, LiveGame) and not stored.key_holders:
        await stored.end(data.at)
        return {"proposal": None}
    live, seat = await seated(request, game)
    return {"proposal": await live.propose(seat, data)}


@post("/api/games/{game:str}/votes", status_code=200)
async def vote(request: Visit, game: GameId, data: JSONBody[messages.Vote]) -> dict[str, str]:
    live, seat = await seated(request, game)
    await live.vote(seat, data)
    return {"at": live.at}


async def _at_a_real_table(request: Visit, game: str) -> RealTable:
    live, _ = await seated(request, game)
    if not isinstance(live, RealTable):
        raise RequestError("That is only for a game at a real table.")
    return live


@get("/api/games/{game:str}/entries")
async def entries(request: Visit, game: GameId) -> list[messages.Entered]:
    return (await _at_a_real_table(request, game)).entries()


@post("/api/games/{game:str}/corrections", status_code=200)
async def correct(
    request: Visit, game: GameId, data: JSONBody[messages.Corrected]
) -> dict[str, str]:
    table = await _at_a_real_table(request, game)
    await table.correct(data)
    return {"at": table.at}


@post("/api/games/{game:str}/showdown", status_code=200)
async def showdown(request: Visit, game: GameId, data: JSONBody[messages.Shown]) -> dict[str, str]:
    table = await _at_a_real_table(request, game)
    await table.close_with(data)
    return {"at": table.at}


@post("/api/games/{game:str}/reopening", status_code=200)
async def reopen(request: Visit, game: GameId, data: JSONBody[messages.Answer]) -> dict[str, str]:
    stored, seat = await visit(request, game)
    if seat is None:
        raise ForbiddenError("That needs the link of a seat.")
    if data.at != stored.at:
        raise StaleError("The game has moved on since then, so nothing was changed.")
    return {"at": await store_of(request).reopen(stored)}


def _refuse(request: Visit, problem: Exception) -> Response[dict[str, str]]:
    status, words = _status_and_words(request, problem)
    return Response({"error": words}, status_code=status)


def _status_and_words(request: Visit, problem: Exception) -> tuple[int, str]:
    match problem:
        case RequestError():
            return problem.status, str(problem)
        case UsageError() | IllegalMoveError():
            return 400, str(problem)
        case RecursionError():
            return 400, "The request is nested too deeply."
        case RequestEntityTooLarge():
            limit = request.route_handler.resolve_request_max_body_size()
            return 413, f"That is larger than the limit of {limit:,} bytes."
        case ValidationException(extra=[{"key": key, "message": message}, *_]):
            return 400, f"The request's {key} is wrong: {message}"
        case HTTPException():
            return problem.status_code, problem.detail
    # Any other cause may quote a log, and so a secret: only the server's owner is told it.
    is_expected = isinstance(problem, SpringtideError | OSError)
    _logger.error("%s", printable(str(problem)), exc_info=None if is_expected else problem)
    return 500, "Something is wrong with this game or its log. The server's terminal says what."


def application(store: GameStore) -> Litestar:
    reading = [page, boxes, form, games, snapshot, position, download, review, entries]
    writing = [begin, upload, play_on, move, hint, propose, vote, correct, showdown]
    writing += [reopen, rematch, shelve]
    return Litestar(
        [*reading, *writing, *analysis_routes.ROUTES, *learning_routes.ROUTES],
        state=State({"store": store}),
        exception_handlers={Exception: _refuse},
        openapi_config=None,
        logging_config=None,
        request_max_body_size=MAX_REQUEST_BYTES,
        debug=False,
    )
