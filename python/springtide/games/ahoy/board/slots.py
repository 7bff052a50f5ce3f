"""A faction's dice, and the slots that they go on."""

from collections import Counter
from functools import cache, lru_cache

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.ahoy import agenda, reading
from springtide.games.ahoy.board import art, tips
from springtide.games.ahoy.board.cards import WIDTH, Row
from springtide.games.ahoy.view import Facts, Player, View
from springtide.games.ahoy.words import title
from springtide.games.wording import listed

ANY = (1, 2, 3, 4, 5, 6)

_STEP, _HEIGHT, _GAP = 36, 60, 6
_COUNTS = ("no", "one", "two", "three", "four")


def _takes(values: tuple[int, ...]) -> str:
    """`any`, `4`, `1-3`, `even`, `1/5`."""
    faces = sorted(set(values))
    if len(faces) == len(ANY):
        return "any"
    if len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]}-{faces[-1]}"
    return "even" if faces == [2, 4, 6] else "/".join(map(str, faces))


@cache
def _empty(values: tuple[int, ...]) -> str:
    words = _takes(values)
    return svg.rect(
        -15, -15, 30, 30, rx=6, fill="paper", stroke="faint", stroke_dasharray="3 3"
    ) + svg.text(
        0,
        0,
        words,
        16 if len(words) == 1 else 12,
        fill="faint",
        anchor="middle",
        bold=words != "any",
        fit=25,
    )


def slot(player: Player, colour: str, name: str, values: tuple[int, ...]) -> tuple[str, str]:
    """A slot about its middle, and what it holds in words."""
    if name in player.damaged:
        return art.DAMAGE, "is damaged"
    for die in player.placed:
        if die.slot == name:
            return svg.die(0, 0, die.value, colour, 30), f"holds a {die.value}"
    is_any = len(set(values)) == len(ANY)
    taken = "any die" if is_any else "a " + " or ".join(map(str, sorted(set(values))))
    return _empty(values), f"takes {taken}"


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


def actions(game: Game, view: View, facts: Facts, seat: int) -> Row:
    boards = dict(reading.actions(game.components, view, view.players[seat]))
    drawn, rows = [], _rows({action: len(slots) for action, slots in boards.items()})
    for level, row in enumerate(rows):
        x = 0
        for action, width in row.items():
            tile = _action(game, view, facts, seat, action, boards[action], width)
            drawn.append(svg.at(x, level * (_HEIGHT + _GAP), tile))
            x += width + _GAP
    return Row("".join(drawn), len(rows) * (_HEIGHT + _GAP) - _GAP)


def _action(
    game: Game,
    view: View,
    facts: Facts,
    seat: int,
    action: str,
    slots: dict[str, tuple[int, ...]],
    width: int,
) -> str:
    """An action is one spot. A slot that may be chosen by itself is another, on top of it."""
    player, colour = view.players[seat], art.colour_of(game.seat_names, seat)
    shown = {name: slot(player, colour, name, values) for name, values in slots.items()}
    tip = tips.action(game.components, player.faction, action)
    drawn = [_tile(f"action-{seat}-{action}", tip, title(action), tuple(shown.values()), width)]
    step = view.agenda.steps[-1]
    if isinstance(step, agenda.Placement) and (step.action, view.turn.seat) == (action, seat):
        drawn.append(svg.rect(0, 0, width, _HEIGHT, rx=7, stroke="ink", stroke_width=2.5))
    for x, (name, (_, state)) in zip(_places(len(shown), width), shown.items(), strict=True):
        if name in facts.slots[seat]:
            halo = svg.halo(x - 15, 24, 30, 30, 2)
            drawn.append(svg.spot(f"slot-{name}", f"This slot {state}.", halo))
    return "".join(drawn)


def _places(count: int, width: int) -> list[float]:
    return [width / 2 + (place - (count - 1) / 2) * _STEP for place in range(count)]


@lru_cache(maxsize=1024)
def _tile(id: str, tip: str, name: str, slots: tuple[tuple[str, str], ...], width: int) -> str:
    tokens, states = zip(*slots, strict=True)
    return svg.rect(0, 0, width, _HEIGHT, rx=7, fill="well") + svg.spot(
        id,
        f"{tip} {_in_words(states)}",
        svg.halo(1, 1, width - 2, _HEIGHT - 2, 0),
        svg.text(width / 2, 12, name, anchor="middle", bold=True),
        *(svg.at(x, 39, one) for x, one in zip(_places(len(slots), width), tokens, strict=True)),
    )


def _in_words(states: tuple[str, ...]) -> str:
    """Such as "One slot holds a 5, and two take any die."."""
    if len(states) == 1:
        return f"Its slot {states[0]}."
    clauses: list[str] = []
    for state, count in Counter(states).items():
        verb, _, rest = state.partition(" ")
        noun = "" if clauses else " slot" + "s" * (count > 1)
        plural = "are" if verb == "is" else verb.removesuffix("s")
        clauses.append(f"{_COUNTS[count]}{noun} {verb if count == 1 else plural} {rest}".strip())
    return f"{listed(clauses).capitalize()}."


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
