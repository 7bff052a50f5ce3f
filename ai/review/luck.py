"""What one draw or roll gave or took."""

from collections import defaultdict
from math import fsum

from springtide._util.seeds import derive
from springtide.ai.review.analyst import HASTY, Analyst
from springtide.engine.move import Move
from springtide.engine.state import State

_WORLDS = 64
_MOST_OUTCOMES_SEARCHED = 6


def gains(
    analyst: Analyst, state: State, drawn: Move, seed: int, viewer: int | None
) -> list[float] | None:
    """Each side's chance after the draw, less the mean over what could have been drawn.

    So luck averages nothing, however wrong the chances are. A secret draw is judged as the seat
    that sees it would judge it. None if it was a certainty, or if the viewer did not see it.
    """
    seats = range(state.game.players) if viewer is None else [viewer]
    witness = next((seat for seat in seats if state.sees(drawn, seat)), None)
    if witness is None:
        return None
    worlds = [state]
    if viewer is not None and state.game.has_secrets:
        # The true odds would tell the viewer something of what the others hold.
        worlds = [state.resample(viewer, derive(seed, "odds", n)) for n in range(_WORLDS)]

    odds: dict[Move, float] = defaultdict(float)
    possible_in = {drawn: state}
    for world in worlds:
        for outcome, probability in world.chance_outcomes():
            odds[outcome] += probability / len(worlds)
            possible_in.setdefault(outcome, world)
    if len(possible_in) == 1:
        return None

    chances = {}
    for outcome, world in possible_in.items():
        after = world.copy()
        after.step(outcome)
        if analyst.looks_ahead:
            chances[outcome] = analyst.after_draws(after, seed, share=1 / len(possible_in))
        elif len(possible_in) <= _MOST_OUTCOMES_SEARCHED:
            chances[outcome] = analyst.chances(after, witness, seed, HASTY)
        else:
            chances[outcome] = analyst.glance(after, witness, seed)
    return [
        chance - fsum(odds[outcome] * chances[outcome][side] for outcome in odds)
        for side, chance in enumerate(chances[drawn])
    ]
