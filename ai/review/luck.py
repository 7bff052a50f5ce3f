"""What one draw or roll gave or took."""

from math import fsum

from springtide.ai.review.analyst import Analyst
from springtide.games.move import Move
from springtide.games.state import State


def gains(
    analyst: Analyst, state: State, drawn: Move, seed: int, viewer: int | None
) -> list[float] | None:
    """Each side's chance after the draw, less the mean over what could have been drawn.

    So luck averages nothing, however wrong the chances are. A secret draw is judged as the seat
    that sees it would judge it. None if it was a certainty, or if the viewer did not see it.
    """
    seats = range(state.game.players) if viewer is None else [viewer]
    witness = next((seat for seat in seats if state._native.sees(drawn, seat)), None)
    if witness is None:
        return None
    odds = dict(state.chance_outcomes())
    if len(odds) == 1:
        return None
    chances = {}
    for outcome in odds:
        after = state.copy()
        after.step(outcome)
        chances[outcome] = analyst.chances(after, witness, seed)
    return [
        chance - fsum(odds[outcome] * chances[outcome][side] for outcome in odds)
        for side, chance in enumerate(chances[drawn])
    ]
