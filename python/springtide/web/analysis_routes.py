"""The addresses for side lines, verdicts and positions that are being set up."""

import asyncio
from functools import partial

from litestar import post
from litestar.params import JSONBody

from springtide.ai.players import deciding_seat
from springtide.ai.review import judge_move
from springtide.games.registry import configure
from springtide.web import explanations, messages, sheets, turns
from springtide.web.limits import MAX_ANALYSIS_BYTES
from springtide.web.refusals import RequestError
from springtide.web.side_lines import Exploration
from springtide.web.visits import GameId, Visit, store_of, visit

_question = partial(post, status_code=200, request_max_body_size=MAX_ANALYSIS_BYTES)


async def _explored(request: Visit, game: str, wanted: messages.SideLine) -> Exploration:
    stored, you = await visit(request, game)
    return await asyncio.to_thread(Exploration, stored.log, wanted, stored.viewer(wanted.view, you))


@_question("/api/games/{game:str}/lines")
async def lines(
    request: Visit, game: GameId, data: JSONBody[messages.SideLine]
) -> messages.Explored:
    line = await _explored(request, game, data)
    if data.goes_on:
        await store_of(request).searches.analyse(line.go_on)
    return await asyncio.to_thread(line.told)


@_question("/api/games/{game:str}/evaluations")
async def evaluate(
    request: Visit, game: GameId, data: JSONBody[messages.SideLine]
) -> explanations.Evaluation:
    line = await _explored(request, game, data)
    if line.state.is_over:
        return explanations.Evaluation("", [])
    work = partial(explanations.evaluation, line.state, line.viewer)
    return await store_of(request).searches.analyse(work)


@_question("/api/games/{game:str}/verdicts")
async def judge(
    request: Visit, game: GameId, data: JSONBody[messages.Tried]
) -> dict[str, explanations.Verdict | None]:
    line = await _explored(request, game, data)
    state = line.state
    if line.viewer not in (None, deciding_seat(state)):
        raise RequestError("A move cannot be judged without the cards of its seat.")
    found = await store_of(request).searches.analyse(partial(judge_move, state, data.move))
    return {"verdict": None if found is None else explanations.verdict(state, found)}


@_question("/api/games/{game:str}/refusals")
async def why_not(request: Visit, game: GameId, data: JSONBody[messages.Clicked]) -> dict[str, str]:
    line = await _explored(request, game, data)
    reason = await asyncio.to_thread(
        turns.why_not, line.state, line.viewer, data.chosen, data.spots
    )
    return {"reason": reason}


async def _setting(request: Visit, sheet: messages.Sheet) -> sheets.Setting:
    if sheet.source is None:
        game = configure(sheet.game, sheet.options, None)
        return sheets.Setting(game, sheets.editor_of(game).set_up(game), None, sheet)
    stored, you = await visit(request, sheet.source)
    viewer = stored.viewer(sheet.view, you)
    base = await asyncio.to_thread(sheets.settled_view, stored.log, sheet, viewer)
    return sheets.Setting(stored.log.game, base, viewer, sheet)


@_question("/api/sheets")
async def fill(request: Visit, data: JSONBody[messages.Sheet]) -> sheets.Filled:
    setting = await _setting(request, data)
    return await asyncio.to_thread(setting.filled, store_of(request).house.offers(setting.game))


@post("/api/sheets/games", request_max_body_size=MAX_ANALYSIS_BYTES)
async def play_from(request: Visit, data: JSONBody[messages.SheetPlayed]) -> messages.Opened:
    return await store_of(request).play_from(await _setting(request, data.sheet), data)


ROUTES = [lines, evaluate, judge, why_not, fill, play_from]
