"""Driving several regions with one click."""

from collections.abc import Iterator

from springtide.engine.presentation import Shortcut
from springtide.engine.state import State
from springtide.games.rising_tide.agenda import Action, Actions
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.view import View
from springtide.games.wording import listed


def shortcuts(state: State) -> Iterator[Shortcut]:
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
