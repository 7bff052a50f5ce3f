"""The chart: islands with their goods and orders, ships and monsters."""

from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.svg import at, path, rect, spot, text
from springtide.games.tricky_tides.board import art
from springtide.games.tricky_tides.components import Components, IslandFace, OrderFace
from springtide.games.tricky_tides.narration import amounts
from springtide.games.tricky_tides.nouns import Cubes, Space
from springtide.games.tricky_tides.view import Facts, MapSpace, View
from springtide.games.wording import counted, listed

_COLUMNS, _ROWS = 3, 4
_SPACE_WIDTH, _SPACE_HEIGHT, _MARGIN, _HEADING, _BANNER = 204, 152, 4, 40, 56
_WIDTH = _COLUMNS * _SPACE_WIDTH + 2 * _MARGIN
_HALO = svg.halo(7, 7, _SPACE_WIDTH - 14, _SPACE_HEIGHT - 14)

POWERS = {
    "octopus": "carries one cube between its island and an adjacent one",
    "dragon": "turns one good on its island into another",
    "shark": "brings one cube from its island to your hold",
    "whale": "draws three cubes, and spouts them along a line",
}


def sea(game: Game, view: View, facts: Facts) -> svg.Panel:
    top = _HEADING + (_BANNER if game.options.events else 0)
    height = top + _ROWS * _SPACE_HEIGHT + 2 * _MARGIN
    meridians = "".join(f"M{_MARGIN + n * _SPACE_WIDTH} {top}V{height}" for n in range(1, _COLUMNS))
    parallels = "".join(f"M0 {top + _MARGIN + n * _SPACE_HEIGHT}H{_WIDTH}" for n in range(1, _ROWS))
    body = [
        rect(0, 0, _WIDTH, height, rx=10, fill="sea"),
        path(meridians + parallels, stroke="foam", opacity=0.7),
        _heading(game.components, view),
        _event(game.components, view) if game.options.events else "",
    ]
    lairs = {lair: monster for monster, lair in asdict(view.monsters).items()}
    for index, space in enumerate(get_args(Space)):
        laid = view.map[index] if index < len(view.map) else None
        ships = tuple(seat for seat, player in enumerate(view.players) if player.ship == space)
        row, column = divmod(index, _COLUMNS)
        drawn = _space(game, space, laid, ships, lairs.get(space), view.round == 0)
        body.append(at(_MARGIN + column * _SPACE_WIDTH, top + _MARGIN + row * _SPACE_HEIGHT, drawn))
    body += [at(_MARGIN, top + _MARGIN, course) for course in _courses(view, facts)]
    return svg.Panel("sea", "The sea", _WIDTH, height, "".join(body), "main")


def _middle(space: Space) -> tuple[float, float]:
    row, column = divmod(get_args(Space).index(space), _COLUMNS)
    return (column + 0.5) * _SPACE_WIDTH, (row + 0.5) * _SPACE_HEIGHT


def _courses(view: View, facts: Facts) -> Iterator[str]:
    """Where each card sails, for when it is pointed at."""
    for sailing in facts.sailings:
        player = view.players[sailing.seat]
        assert player.ship is not None
        place = "trick" if sailing.card == player.card else "card"
        drawn = [_course(player.ship, space) for space in sailing.spaces or (player.ship,)]
        yield svg.preview(f"{place}-{sailing.card}", *drawn)


@lru_cache(maxsize=256)
def _course(start: Space, end: Space) -> str:
    x, y = _middle(end)
    frame = rect(x - 96, y - 70, 192, 140, rx=12, stroke="accent", stroke_width=7)
    way = svg.line(*_middle(start), x, y, stroke="accent", stroke_width=5, stroke_dasharray="2 11")
    return frame + way + svg.circle(x, y, 9, fill="accent")


def _heading(parts: Components, view: View) -> str:
    if view.agenda.actor is None:
        stage = "Game over"
    elif view.trick:
        stage = f"Round {view.round} of {parts.game.rounds}"
        stage += f" · Trick {view.trick} of {parts.game.tricks_per_round}"
    else:
        stage = "Between rounds" if view.round else "Setup"
    return "".join(
        [
            path(f"M0 10q0-10 10-10H{_WIDTH - 10}q10 0 10 10V{_HEADING}H0Z", fill="navy"),
            text(14, 21, "Tricky Tides", 21, fill="white", bold=True, serif=True),
            text(_WIDTH / 2, 21, stage, 16, fill="white", anchor="middle", bold=True),
            text(_WIDTH - 36, 21, "North", 14, fill="white", anchor="end"),
            at(_WIDTH - 22, 20, path("M0-12L7 10 0 5-7 10Z", fill="gold")),
        ]
    )


def _event(parts: Components, view: View) -> str:
    ground = rect(0, _HEADING, _WIDTH, _BANNER, fill="sand")
    middle = _HEADING + _BANNER / 2
    if not view.event:
        return ground + text(14, middle, "No event is in force.", 14)
    face = parts.event(view.event)
    return ground + spot(
        "event",
        f"This round's event is {face.name}: {face.text}",
        svg.halo(8, _HEADING + 6, _WIDTH - 16, _BANNER - 12),
        svg.paragraph(14, middle, face.name, 124, 16, lines=2, bold=True, centred=True),
        svg.paragraph(148, middle, face.text, _WIDTH - 162, 14, centred=True),
    )


@lru_cache(maxsize=256)
def _space(
    game: Game,
    space: str,
    laid: MapSpace | None,
    ships: tuple[int, ...],
    monster: str | None,
    is_setup: bool,
) -> str:
    parts: Components = game.components
    if laid is None or laid.open_sea:
        tip = (
            f"{space}: open sea. A ship may stop here, but has no action."
            if laid
            else f"{space}: not yet laid."
        )
        scene = (
            svg.waves([(60, 40), (130, 30), (24, 76), (94, 70), (156, 84), (46, 122), (128, 124)])
            if laid
            else ""
        )
    else:
        island = parts.island(laid.island)
        tip = (
            f"{space}: {island.name}, with {amounts(laid.cubes)}."
            f" It is filled to {counted(island.stock, 'cube')} before each round."
        )
        scene = _island(island) + _goods(space, laid.cubes)
        if laid.order is not None:
            scene += at(129, 31, _order(space, parts.order(laid.order)))
        elif is_setup and island.port:
            scene += _port(game, island.port)
    if ships:
        tip += f" Ships: {listed(game.seat_names[seat] for seat in ships)}."
    step = 42 if len(ships) < 4 else 37
    fleet = (
        at(30 + n * step, 126, svg.piece(f"ship-{seat}", art.ship(game.seat_names, seat)))
        for n, seat in enumerate(ships)
    )
    return spot(
        f"space-{space}",
        tip,
        _HALO,
        scene,
        text(10, 15, space, 14, bold=True),
        *fleet,
        at(178, 128, _monster(monster)) if monster else "",
    )


@lru_cache(maxsize=32)
def _island(island: IslandFace) -> str:
    shore = art.SHORES[island.id % len(art.SHORES)]
    return "".join(
        [
            path(shore, stroke="shallows", stroke_width=13),
            path(shore, fill="beach", stroke="foam", stroke_width=2),
            at(12, 9, path(shore, fill="isle"), scale=0.85),
            at(106, 103, art.landmark(island.monster, island.id), scale=1.05),
            text(32, 15, island.name, 15, bold=True, serif=True, fit=128, outline="sea"),
            text(194, 15, f"({island.stock})", 13, anchor="end"),
        ]
    )


def _goods(space: str, cubes: Cubes) -> str:
    """Each good has its own place, so that the others stay put when it goes."""
    heaps = []
    for index, (good, count) in enumerate(asdict(cubes).items()):
        if count:
            heap = spot(
                f"goods-{space}-{good}",
                f"{count} {good} on {space}. A ship that picks it up takes it all.",
                svg.halo(1, 0, 35, 29, 1),
                text(9, 15, count, 17, fill="black", anchor="middle", bold=True, fit=13),
                at(25, 14.5, art.GOODS[good], scale=1.15),
            )
            row, column = divmod(index, 3)
            heaps.append(at(15 + column * 37, 39 + row * 31, heap))
    return "".join(heaps)


def _order(space: str, order: OrderFace) -> str:
    needs = [(good, count) for good, count in asdict(order.needs).items() if count]
    columns = 1 if len(needs) == 1 else 2
    rows = -(-len(needs) // columns)
    step = min(21, 46 / rows)
    wants = [
        at(
            33 + (index % 2 - (columns - 1) / 2) * 31,
            53 + (index // 2 - (rows - 1) / 2) * step,
            text(-9, 0, count, 15, fill="black", anchor="middle", bold=True),
            at(5, 0, art.GOODS[good], scale=0.92),
            scale=step / 21,
        )
        for index, (good, count) in enumerate(needs)
    ]
    return spot(
        f"order-{space}",
        f"The order on {space}: deliver {amounts(order.needs)} for {counted(order.value, 'point')}."
        f" It shows the {order.monster}, for your sighting card.",
        svg.halo(0, 0, 66, 77),
        svg.card(0, 0, 66, 77),
        path("M5 30H61", stroke="wood"),
        svg.star(17, 15, order.value, 14),
        at(48, 15, art.MONSTERS[order.monster], scale=0.74),
        *wants,
    )


def _port(game: Game, colour: str) -> str:
    seat = game.seat_names.index(colour.title())
    label = text(70, 60, "port", 15, fill="black", bold=True)
    return svg.badge(52, 60, game.seat_names, seat, 26) + label


def monster_tip(monster: str) -> str:
    return (
        f"The {monster} {POWERS[monster]}, never gold. When its suit is led, the weakest card"
        " of that suit moves it and uses its power."
    )


def _monster(monster: str) -> str:
    halo = svg.round_halo(0, 0, 23)
    return spot(f"monster-{monster}", monster_tip(monster), halo, art.emblem(monster, 18))
