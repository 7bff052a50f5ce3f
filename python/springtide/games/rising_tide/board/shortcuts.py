"""Driving several regions with one click, and running a station without naming it."""

from collections import defaultdict
from collections.abc import Iterator

from springtide.engine.presentation import Shortcut
from springtide.engine.state import State
from springtide.games.rising_tide.agenda import Action, Actions
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.view import View
from springtide.games.wording import listed


def shortcuts(state: State) -> Iterator[Shortcut]:
    yield from _drives(state)
    yield from _stations(state)


def _stations(state: State) -> Iterator[Shortcut]:
    """Stations that reach one region share all their water. The region's own goes first, since
    pumping may leave it dry. The list of moves has the others."""
    by_region = defaultdict(list)
    for move in map(str, state.legal_moves()):
        if move.startswith("station "):
            by_region[move.partition(" pumps ")[2]].append(move)
    for region, moves in by_region.items():
        move = own if (own := f"station {region} pumps {region}") in moves else moves[0]
        yield Shortcut((move,), (f"region-{region.replace(' ', '_')}",), state.describe(move))


def _drives(state: State) -> Iterator[Shortcut]:
    """The shortest drive to each region that the actions left can reach, and a port cannot."""
    view: View = state.view()
    step, phase = view.agenda.step, view.agenda.phase
    if not (isinstance(step, Action) and isinstance(phase, Actions)):
        return
    here = view.players[view.active].region
    seas = {"noordzee"} if view.zuiderzee_closed else {"noordzee", "zuiderzee"}
    routes: dict[str, tuple[str, ...]] = {here: ()}
    for length in range(phase.left):
        for region, route in [one for one in routes.items() if len(one[1]) == length]:
            for onward in sorted(state.game.components.neighbours(region) - seas):
                routes.setdefault(onward, (*route, onward))
    for region, route in routes.items():
        if len(route) > 1 and region not in view.ports:
            moves = tuple(f"drive {one.replace('_', ' ')}" for one in route)
            by = listed(map(printed, route[:-1]))
            words = f"Drive to {printed(region)} by way of {by}: {len(route)} actions"
            yield Shortcut(moves, (f"region-{region}",), words)
