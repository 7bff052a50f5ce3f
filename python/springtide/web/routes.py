"""The server's addresses. A person's key comes as `Authorization: Bearer KEY`."""

import asyncio
import logging
from pathlib import PurePath
from typing import Any, TypeVar

import msgspec
from litestar import Litestar, Request, Response, get, post
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.params import FromPath, FromQuery

from springtide._util.arguments import printable
from springtide._util.schema import convert
from springtide.errors import IllegalMoveError, SpringtideError, UsageError
from springtide.web import lobby, messages
from springtide.web.assets import MEDIA_TYPES, assets
from springtide.web.hall import Hall
from springtide.web.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES
from springtide.web.refusals import (
    ForbiddenError,
    MissingError,
    RequestError,
    StaleError,
    TooLargeError,
)
from springtide.web.saved import Saved
from springtide.web.table import Table

T = TypeVar("T")
Visit = Request[Any, Any, State]
GameId = FromPath[str]

_LONGEST_WAIT = 25

_logger = logging.getLogger(__name__)


def _hall(request: Visit) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


async def _bytes(request: Visit, limit: int) -> bytes:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise TooLargeError(f"That is larger than the limit of {limit:,} bytes.")
    return bytes(data)


async def _said(request: Visit, schema: type[T]) -> T:
    try:
        fields = msgspec.json.decode(await _bytes(request, MAX_REQUEST_BYTES))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise RequestError("The request is not JSON.") from None
    return convert(fields, schema, "The request", RequestError)


async def _visit(request: Visit, game: str) -> tuple[Saved, int | None]:
    """The game, and the seat whose key the request has."""
    saved = await _hall(request).game(game)
    key = request.headers.get("authorization")
    return saved, saved.seat_of(None if key is None else key.removeprefix("Bearer "))


async def _seated(request: Visit, game: str) -> tuple[Table, int]:
    saved, seat = await _visit(request, game)
    if seat is None:
        raise ForbiddenError("That needs the link of a seat.")
    if not isinstance(saved, Table):
        raise StaleError("The game is over.")
    return saved, seat


def _viewer(view: str, you: int | None) -> int | None:
    if view in ("own", "all"):
        return you if view == "own" else None
    if not (view.isdecimal() and len(view) < 4):
        raise RequestError("A view is a seat's number, own or all.")
    return int(view)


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
async def form(request: Visit) -> lobby.Form:
    return lobby.form(await _said(request, messages.Choice))


@get("/api/games")
async def games(request: Visit, skip: FromQuery[int] = 0) -> dict[str, object]:
    rows, has_more = await asyncio.to_thread(_hall(request).listing, max(skip, 0))
    return {"games": rows, "has_more": has_more}


@post("/api/games")
async def begin(request: Visit) -> messages.Opened:
    return await _hall(request).begin(await _said(request, messages.NewGame))


@post("/api/uploads")
async def upload(request: Visit) -> messages.Opened:
    data = await _bytes(request, MAX_UPLOAD_BYTES)
    entry = await asyncio.to_thread(_hall(request).folder.add, data)
    return messages.Opened(entry.id, {})


@get("/api/games/{game:str}")
async def sitting(
    request: Visit,
    game: GameId,
    view: FromQuery[str] = "own",
    since: FromQuery[str] = "",
    wait: FromQuery[str] = "",
    stops: FromQuery[bool] = False,
) -> messages.Sitting:
    """With `wait`, a live table answers once it is no longer at that version."""
    saved, you = await _visit(request, game)
    viewer = _viewer(view, you)
    saved.require_view(you, viewer)
    if isinstance(saved, Table):
        saved.attend(you, stops)
        await saved.wait(wait, _LONGEST_WAIT)
    return saved.sitting(you, viewer, since)


@get("/api/games/{game:str}/positions/{n:int}")
async def position(
    request: Visit, game: GameId, n: FromPath[int], view: FromQuery[str] = "own"
) -> messages.Position:
    saved, you = await _visit(request, game)
    return saved.position(n, you, _viewer(view, you))


@get("/api/games/{game:str}/log")
async def download(request: Visit, game: GameId) -> Response[bytes]:
    saved, _ = await _visit(request, game)
    name = f"{saved.log.game.id}-{saved.entry.id[:8]}.jsonl"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(saved.download(), media_type="application/octet-stream", headers=headers)


@post("/api/games/{game:str}/review", status_code=200)
async def review(request: Visit, game: GameId) -> messages.Progress:
    """Start a review, or tell how it is getting on."""
    said = await _said(request, messages.ReviewWanted)
    saved, _ = await _visit(request, game)
    return _hall(request).reviews.progress(saved, said.moves)


@post("/api/games/{game:str}/play-on")
async def play_on(request: Visit, game: GameId) -> messages.Opened:
    said = await _said(request, messages.PlayOn)
    saved, _ = await _visit(request, game)
    return await _hall(request).play_on(saved, said)


@post("/api/games/{game:str}/moves", status_code=200)
async def move(request: Visit, game: GameId) -> dict[str, str]:
    said = await _said(request, messages.MoveMade)
    table, seat = await _seated(request, game)
    return {"at": await table.move(seat, said.at, said.move)}


@post("/api/games/{game:str}/hint", status_code=200)
async def hint(request: Visit, game: GameId) -> list[messages.Advice]:
    said = await _said(request, messages.Answer)
    table, seat = await _seated(request, game)
    return await table.hint(seat, said.at)


@post("/api/games/{game:str}/proposals", status_code=200)
async def propose(request: Visit, game: GameId) -> dict[str, int | None]:
    said = await _said(request, messages.Proposed)
    table, seat = await _seated(request, game)
    return {"proposal": await table.propose(seat, said)}


@post("/api/games/{game:str}/votes", status_code=200)
async def vote(request: Visit, game: GameId) -> dict[str, str]:
    said = await _said(request, messages.Vote)
    table, seat = await _seated(request, game)
    await table.vote(seat, said)
    return {"at": table.at}


def _refuse(request: Visit, problem: Exception) -> Response[dict[str, str]]:
    if isinstance(problem, RequestError):
        return Response({"error": str(problem)}, status_code=problem.status)
    if isinstance(problem, UsageError | IllegalMoveError):
        return Response({"error": str(problem)}, status_code=400)
    if isinstance(problem, HTTPException):
        return Response({"error": problem.detail}, status_code=problem.status_code)
    # Any other cause may quote a log, and so a secret: only the server's owner is told it.
    is_expected = isinstance(problem, SpringtideError | OSError)
    _logger.error("%s", printable(str(problem)), exc_info=None if is_expected else problem)
    words = "Something is wrong with this game or its log. The server's terminal says what."
    return Response({"error": words}, status_code=500)


def application(hall: Hall) -> Litestar:
    reading = [page, boxes, form, games, sitting, position, download, review]
    writing = [begin, upload, play_on, move, hint, propose, vote]
    return Litestar(
        [*reading, *writing],
        state=State({"hall": hall}),
        exception_handlers={Exception: _refuse},
        openapi_config=None,
        logging_config=None,
        request_max_body_size=None,  # `_bytes` stops at our limits, and says what they are
        debug=False,
    )
