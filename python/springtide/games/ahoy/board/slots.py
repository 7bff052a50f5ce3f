"""A faction's dice, and the slots that they go on."""

from collections import Counter
from functools import cache

from springtide.games import svg
from springtide.games.ahoy import agenda, facts
from springtide.games.ahoy.board import art, tips
from springtide.games.ahoy.board.cards import WIDTH, Row
from springtide.games.ahoy.view import Player, View
from springtide.games.ahoy.words import faction_of, title
from springtide.games.game import Game

ANY = (1, 2, 3, 4, 5, 6)

_STEP, _HEIGHT, _GAP = 36, 60, 6


def _takes(values: tuple[int, ...]) -> str:
    """`any`, `4`, `1-3`, `2 4 6`."""
    faces = sorted(set(values))
    if len(faces) == len(ANY):
        return "any"
    is_run = len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1
    return f"{faces[0]}-{faces[-1]}" if is_run else "even" if faces == [2, 4, 6] else " ".join(map(str, faces))


@cache
def _empty(values: tuple[int, ...]) -> str:
    words = _takes(values)
    return svg.rect(-15, -15, 30, 30, rx=6, fill="paper", stroke="faint", stroke_dasharray="3 3") + svg.text(
        0, 0, words, 16 if len(words) == 1 else 12, fill="faint", anchor="middle", bold=words != "any", fit=27
    )


def slot(player: Player, colour: str, name: str, values: tuple[int, ...]) -> tuple[str, str]:
    """A slot about its middle, and what it holds in words."""
    if name in player.damaged:
        return art.DAMAGE, "damaged"
    for die in player.placed:
        if die.slot == name:
            return svg.die(0, 0, die.value, colour, 30), f"holds a {die.value}"
    return _empty(values), f"takes {_takes(values)}"


def dice(seat: int, player: Player, colour: str) -> str:
    """Those still to place, from the left. Equal dice are one spot."""
    drawn, x = [], 2
    for value, count in sorted(Counter(player.dice).items()):
        faces = (svg.die(15 + 33 * n, 17, value, colour, 30) for n in range(count))
        tip = f"A {value} to place. Each gold paid turns it by a pip."
        spot = svg.spot(f"die-{seat}-{value}", tip, svg.halo(0, 2, 33 * count - 3, 30), *faces)
        drawn.append(svg.at(x, 0, spot))
        x += 33 * count + 5
    return "".join(drawn) or svg.text(1, 17, "No dice left this round", fill="faint")


def _is_choosing_a_slot(game: Game, view: View, seat: int) -> bool:
    match view.agenda.steps[-1]:
        case agenda.Damage(figure=figure):
            return faction_of(figure) == facts.owner_of(game.seat_names, seat)
        case agenda.Repair(seat=chooser) | agenda.Harbor(seat=chooser):
            return chooser == seat
    return False


def actions(game: Game, view: View, seat: int) -> Row:
    """Each action is a spot. While one slot is being chosen, each slot is a spot on top of it."""
    player, colour = view.players[seat], art.colour_of(game.seat_names, seat)
    is_choosing = _is_choosing_a_slot(game, view, seat)
    step = view.agenda.steps[-1]
    chosen = step.action if isinstance(step, agenda.Placement) and view.turn.seat == seat else None
    boards = dict(facts.actions(game.components, view, player))
    drawn, rows = [], _rows({action: len(slots) for action, slots in boards.items()})
    for level, row in enumerate(rows):
        x = 0.0
        for action, width in row.items():
            shown = {name: slot(player, colour, name, one) for name, one in boards[action].items()}
            places = [width / 2 + (n - (len(shown) - 1) / 2) * _STEP for n in range(len(shown))]
            states = ", ".join(words for _, words in shown.values())
            parts = [
                svg.spot(
                    f"action-{seat}-{action}",
                    f"{tips.action(game.components, player.faction, action)} Slots: {states}.",
                    svg.rect(0, 0, width, _HEIGHT, rx=7, fill="well",
                             stroke="ink" if action == chosen else None,
                             stroke_width=2.5 if action == chosen else None),
                    svg.halo(1, 1, width - 2, _HEIGHT - 2, 0),
                    svg.text(width / 2, 12, title(action), anchor="middle", bold=True),
                    *(svg.at(at, 39, one) for at, (one, _) in zip(places, shown.values(), strict=True)),
                )
            ]  # fmt: skip
            if is_choosing:
                parts += (
                    svg.spot(f"slot-{name}", f"{title(name)}: {words}.", svg.halo(at - 15, 24, 30, 30, 2))
                    for at, (name, (_, words)) in zip(places, shown.items(), strict=True)
                )
            drawn.append(svg.at(x, level * (_HEIGHT + _GAP), *parts))
            x += width + _GAP
    return Row("".join(drawn), len(rows) * (_HEIGHT + _GAP) - _GAP)


def _rows(slot_counts: dict[str, int]) -> list[dict[str, int]]:
    """The actions in rows, with widths that fill each row."""
    rows: list[dict[str, int]] = [{}]
    for action, count in slot_counts.items():
        width = round(max(count * _STEP, svg.text_width(title(action), bold=True) + 4)) + 8
        if sum(rows[-1].values()) + len(rows[-1]) * _GAP + width > WIDTH:
            rows.append({})
        rows[-1][action] = width
    for row in rows:
        spare = (WIDTH - sum(row.values()) - (len(row) - 1) * _GAP) // len(row)
        row.update({action: width + spare for action, width in row.items()})
    return rows
