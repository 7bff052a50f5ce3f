"""The Smugglers' rewards grid."""

from functools import lru_cache

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.ahoy import agenda
from springtide.games.ahoy.board import art
from springtide.games.ahoy.nouns import REWARD_TEXTS, Reward
from springtide.games.ahoy.view import View
from springtide.games.ahoy.words import REWARDS

_WIDE, _HIGH, _GAP = 64, 48, 4


def panel(game: Game, view: View) -> svg.Panel | None:
    markers = {n: one.smuggling.marker for n, one in enumerate(view.players) if one.smuggling}
    if not markers:
        return None
    cells = []
    for row, rewards in enumerate(game.components.rewards.grid):
        for column, reward in enumerate(rewards):
            seats = [seat for seat, at in markers.items() if (at.row, at.column) == (row, column)]
            cells.append(_cell(game.seat_names, row, column, reward, tuple(seats)))
    is_due = isinstance(view.agenda.steps[-1], agenda.Marker | agenda.Reward)
    return svg.framed(
        "rewards",
        "Rewards",
        46 + 5 * (_HIGH + _GAP),
        *cells,
        role="hand" if is_due else "side",
        note="one step, never straight back",
    )


@lru_cache(maxsize=512)
def _cell(
    names: tuple[str, ...], row: int, column: int, reward: Reward, seats: tuple[int, ...]
) -> str:
    """With the markers of these seats."""
    is_fame = "fame" in reward
    words = svg.paragraph(
        _WIDE / 2,
        _HIGH / 2 + 8 * bool(seats),
        REWARDS[reward],
        _WIDE - 6,
        12,
        lines=2,
        anchor="middle",
        bold=is_fame,
        centred=True,
    )
    left = _WIDE / 2 - 12 * (len(seats) - 1)
    markers = (
        svg.badge(left + 24 * place, 9, names, seat, 19, art.colour_of(names, seat))
        for place, seat in enumerate(seats)
    )
    tip = f"Take {REWARD_TEXTS[reward]}." + "".join(
        f" {names[seat]}'s marker is here." for seat in seats
    )
    return svg.at(
        12 + column * (_WIDE + _GAP),
        38 + row * (_HIGH + _GAP),
        svg.rect(0, 0, _WIDE, _HIGH, rx=6, fill="sand" if is_fame else "well"),
        svg.spot(
            f"reward-{row}-{column}", tip, svg.halo(1, 1, _WIDE - 2, _HIGH - 2, 0), words, *markers
        ),
    )
