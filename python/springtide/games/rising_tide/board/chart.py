"""The map of the Netherlands, with all that stands on it."""

from collections.abc import Iterator
from functools import cache, lru_cache

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.rising_tide.board import art, geography, margins, tips
from springtide.games.rising_tide.board.geography import HEIGHT, LABELS, LINES, WIDTH
from springtide.games.rising_tide.components import Components
from springtide.games.rising_tide.names import printed, sides
from springtide.games.rising_tide.nouns import (
    BORDERS,
    COLOURED,
    COLOURS,
    HIGH,
    OBJECTIVE_COLOURS,
    STRUCTURES,
    Border,
    Region,
)
from springtide.games.rising_tide.reading import threats
from springtide.games.rising_tide.view import Facts, View

_REGIONS: tuple[Region, ...] = ("zuiderzee", *COLOURED, *HIGH)
_NAME_SIZE, _LEADING = 16, 16
_ROW_WIDTH, _STEP = 92, 23
_POOLS = ("shallows", "sea", "deep")
_WADDEN_ISLANDS = (
    "M334 146q-8-24 18-46q12 4 6 24t-24 22ZM374 92q16-22 44-28q-10 18-44 28Z"
    "M436 58q32-22 78-22q-30 20-78 22ZM534 36q36-14 76-6q-36 12-76 6Z"
    "M634 30q24-12 54-8q-22 12-54 8ZM712 24q14-8 28-4q-12 8-28 4Z"
)
_RIPPLES = [(200, 440), (30, 520), (120, 530), (40, 590), (70, 630), (20, 710), (18, 770)]
_RIPPLES += [(410, 130), (480, 100), (590, 62), (790, 26), (500, 186), (500, 312)]


def panel(game: Game, view: View, facts: Facts) -> svg.Panel:
    parts: Components = game.components
    colours: dict[str, str] = {region: parts.card(region).colour for region in COLOURED}
    land = _REGIONS if view.zuiderzee_closed else _REGIONS[1:]
    due = threats(view.failures).next
    body = [
        _ground(),
        *(_land(region, colours.get(region), view.water.get(region, 0)) for region in land),
        _coast(view.zuiderzee_closed),
        *(_region(game, view, region, colours.get(region), due[region]) for region in _REGIONS),
        _noordzee(parts, view),
        _changed_borders(parts),
        *(_dike(border, view.dikes.get(border, 0)) for border in BORDERS),
        margins.cartouche(game, view, facts.moment),
        margins.key(game.options.objectives),
    ]
    return svg.Panel("map", "The Netherlands", WIDTH, HEIGHT, "".join(body), "main")


@cache
def _ground() -> str:
    """The sea, the countries next door, and white land for the regions to tint."""
    abroad = (
        f"M968 98Q984 60 966 40T1000 10V{HEIGHT - 10}q0 10-10 10H10q-10 0-10-10V964L8 958 500 700Z"
    )
    land = geography.outline(*COLOURED, *HIGH)
    return (
        svg.rect(0, 0, WIDTH, HEIGHT, rx=10, fill="sea")
        + svg.path(abroad, fill="well", stroke="rule")
        + svg.path(_WADDEN_ISLANDS, fill="sand", stroke="faint")
        + svg.path(land, fill="paper")
        + svg.waves(_RIPPLES)
    )


@cache
def _coast(is_closed: bool) -> str:
    """The country's edge, the Afsluitdijk, and Amsterdam, where four regions only meet."""
    barrier = geography.curve(LINES[frozenset(("noordzee", "zuiderzee"))])
    if is_closed:
        dam = svg.path(barrier, stroke="ink", stroke_width=12)
        dam += svg.path(barrier, stroke="purple", stroke_width=8)
    else:
        dam = svg.path(barrier, stroke="faint", stroke_width=2, stroke_dasharray="2 7")
    edge = svg.path(geography.outline(*COLOURED, *HIGH), stroke="ink", stroke_width=1.8)
    town = svg.circle(*LINES[frozenset(("flevoland", "markerwaard"))][-1], 8, fill="faint")
    return svg.group(edge, dam, town, pointer_events="none")


def _name_top(region: str) -> float:
    """The height of a name's first line. With the row under it, a name is centred on its place."""
    label = LABELS[region]
    return label.at[1] - 11 - (len(label.lines) - 1) * _LEADING / 2


def _row_height(region: str) -> float:
    return _name_top(region) + len(LABELS[region].lines) * _LEADING + 6


def _name_reach(region: str) -> float:
    """How far a name's first line reaches to either side."""
    return svg.text_width(LABELS[region].lines[0], _NAME_SIZE, bold=True) / 2


@cache
def _land(region: Region, colour: str | None, water: int) -> str:
    """A region's shape. Water lies in it as a pool, which leaves a rim of its colour."""
    tint = colour or ("grey" if region in HIGH else "sand")
    strength = 0.42 if colour else 0.33 if region in HIGH else None
    land = svg.path(
        geography.outline(region),
        fill=tint,
        fill_opacity=strength,
        stroke="faint",
        stroke_width=1.2,
    )
    if not water:
        return land
    pool = _POOLS[water - 1]
    return land + svg.polygon(geography.inside(region, 14), fill=pool, stroke=pool, stroke_width=9)


@cache
def _name(region: Region, colour: str | None) -> str:
    """With the region's halo before it, and the sign of its colour."""
    (x, _), top = LABELS[region].at, _name_top(region)
    drawn = [svg.shaped_halo(geography.inside(region))]
    for row, words in enumerate(LABELS[region].lines):
        middle, y = x + 7 * (bool(colour) and not row), top + row * _LEADING
        is_low = region not in HIGH
        drawn.append(
            svg.text(middle, y, words, _NAME_SIZE, anchor="middle", bold=is_low, serif=not colour)
        )
    if region in HIGH:
        drawn.append(svg.at(x, top - 20, art.HILLS))
    if colour:
        drawn.append(svg.at(round(x - _name_reach(region)) - 2, top, art.sign(colour), scale=0.9))
    return "".join(drawn)


def _region(game: Game, view: View, region: Region, colour: str | None, failures: int) -> str:
    """Its pawns are spots within it, so that a click on one can also mean the region."""
    pieces = [art.threat(failures)] if failures else []
    pieces += _pieces(game.components, view, region)
    return svg.spot(
        f"region-{region}",
        tips.region(game.components, view, region, failures),
        _name(region, colour),
        _row(game.seat_names, view, region, pieces),
    )


def _noordzee(parts: Components, view: View) -> str:
    (x, y), level = LABELS["noordzee"].at, view.water.get("noordzee", 0)
    return svg.spot(
        "region-noordzee",
        tips.region(parts, view, "noordzee"),
        svg.halo(x - 60, y - 16, 120, 58),
        svg.text(x, y, "Noordzee", 22, anchor="middle", serif=True, bold=True),
        *(svg.at(x + (n - (level - 1) / 2) * _STEP, y + 28, art.WATER) for n in range(level)),
    )


def _pieces(parts: Components, view: View, region: Region) -> list[str]:
    pieces = [
        art.works(colour, structure in view.structures)
        for colour, structure in zip(COLOURS, STRUCTURES, strict=True)
        if region in getattr(parts.structures, structure).sites
    ]
    for objective in view.objectives:
        if region in getattr(getattr(parts.objectives, objective, None), "regions", ()):
            pieces.append(art.flag(OBJECTIVE_COLOURS[objective]))
    pieces += [art.PORT] * (region in view.ports) + [art.STATION] * (region in view.stations)
    pieces += [art.SHIELD] * (region == view.shielded)
    pieces += [art.PEOPLE] * view.population.get(region, 0)
    return pieces + [art.WATER] * view.water.get(region, 0)


def _places(region: Region, count: int, start: int = 0, total: int = 0) -> Iterator[int]:
    """Where `count` things stand across a region, from place `start` in a row of `total`."""
    total = total or count
    step = min(_STEP, _ROW_WIDTH / max(total - 1, 1))
    for place in range(start, start + count):
        yield round(LABELS[region].at[0] + LABELS[region].lean + (place - (total - 1) / 2) * step)


def _row(names: tuple[str, ...], view: View, region: Region, pieces: list[str]) -> str:
    """A region's pieces and its pawns. They share a row, unless the pawns must stand above."""
    seats = [seat for seat, player in enumerate(view.players) if player.region == region]
    if not pieces and not seats:
        return ""
    y, total = _row_height(region), len(pieces) + len(seats)
    if total <= 5:
        piece_places = _places(region, len(pieces), 0, total)
        pawn_places, pawn_y = _places(region, len(seats), len(pieces), total), y + 6
    else:
        piece_places = _places(region, len(pieces))
        pawn_places, pawn_y = _places(region, len(seats)), _name_top(region) - 24
    pawns = (
        _pawn(names, seat, region, x, pawn_y) for x, seat in zip(pawn_places, seats, strict=True)
    )
    row = (svg.at(x, y, piece) for x, piece in zip(piece_places, pieces, strict=True))
    return "".join([*row, *pawns])


def _pawn(names: tuple[str, ...], seat: int, region: Region, x: float, y: float) -> str:
    figure = svg.pawn(0, 0, art.seat_colour(seat), svg.seat_mark(names, seat), 32)
    tip = f"{names[seat]}, in {printed(region)}."
    return svg.at(x, y, svg.spot(f"pawn-{seat}", tip, svg.halo(-12, -16, 24, 32, 2), figure))


@cache
def _dike(border: Border, count: int) -> str:
    x, y, turn = geography.crossing(*sides(border))
    halo = svg.element(
        "rect",
        x=-23,
        y=-16,
        width=46,
        height=32,
        rx=16,
        classes="halo",
        transform=f"rotate({turn})",
    )
    tip = tips.border(border, count)
    return svg.at(x, y, svg.spot(f"dike-{border}", tip, halo, art.dikes(count, turn)))


@lru_cache(maxsize=8)
def _changed_borders(parts: Components) -> str:
    """An edited file may join a high region to a distant one, or part it from the one beside it.

    The first is drawn as a road and the second as a fence, since the map itself cannot move.
    """
    spaces = (*COLOURED, *HIGH)
    wanted = {frozenset((high, other)) for high in HIGH for other in parts.neighbours(high)}
    drawn = {pair for pair in LINES if pair.intersection(HIGH) and pair.issubset(spaces)}
    marks = []
    for one, other in sorted(map(sorted, wanted ^ drawn)):
        pair, names = frozenset((one, other)), f"{printed(one)} and {printed(other)}"
        if pair in drawn:
            x, y, _ = geography.crossing(one, other)
            way = svg.path(geography.curve(LINES[pair]), stroke="warning", stroke_width=4)
            kind, tip, mark = "fence", f"{names} are not adjacent.", "\N{MULTIPLICATION SIGN}"
        else:
            (x1, y1), (x2, y2) = ((LABELS[end].at[0], _row_height(end)) for end in (one, other))
            x, y = round((x1 + x2) / 2), round((y1 + y2) / 2)
            way = svg.line(x1, y1, x2, y2, stroke="ink", stroke_width=2.5, stroke_dasharray="7 6")
            way += svg.path(f"M{x1} {y1}h.01M{x2} {y2}h.01", stroke="ink", stroke_width=9)
            kind, tip, mark = "road", f"A road: {names} are adjacent.", "="
        token = svg.round_halo(x, y, 12) + svg.counter(x, y, mark, "cream", 9)
        marks += [
            svg.group(way, pointer_events="none"),
            svg.spot(f"{kind}-{one}-{other}", tip, token),
        ]
    return "".join(marks)
