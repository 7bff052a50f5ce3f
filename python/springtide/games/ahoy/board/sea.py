"""The map as far as it has been explored, with all that stands on it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.ahoy import agenda, reading
from springtide.games.ahoy.board import art, fame, grid, laying, tiles, tips
from springtide.games.ahoy.board.tiles import CELL
from springtide.games.ahoy.nouns import FIGURE_KINDS, FIGURE_OWNERS, Figure, Region
from springtide.games.ahoy.reading import DIRECTIONS, REGIONS, Quarter
from springtide.games.ahoy.view import Facts, LaidTile, View
from springtide.games.ahoy.words import title
from springtide.games.wording import counted, listed

_MARGIN = 50
"""Room for the arrows that lead off the map."""
_LEAST_HEIGHT = 500
_FULL_SIZE, _SMALLEST = 960, 0.75
"""A map that outgrows the first is drawn smaller, down to this share of its size."""
_FIGHTS = (agenda.Battle, agenda.Victory)


class Piece(NamedTuple):
    """Like things in one space, which are drawn as one."""

    drawing: str
    words: str


def panel(game: Game, view: View, facts: Facts, scores: list[int]) -> svg.Panel:
    places = [*view.regions, *(one.laid for one in facts.layings)]
    xs, ys = [laid.x for laid in places] or [0], [laid.y for laid in places] or [0]
    across, down = (max(xs) - min(xs) + 2) * CELL, (max(ys) - min(ys) + 2) * CELL
    depth = max(down + 2 * _MARGIN, _LEAST_HEIGHT)
    width = max(across + 2 * _MARGIN, fame.WIDTH, depth)
    scale = round(min(width / fame.WIDTH, 1.25), 2)
    top = round(fame.HEIGHT * scale)
    regions = (
        svg.at(laid.x * CELL, laid.y * CELL, _region(game, view, facts, region, laid))
        for region, laid in zip(REGIONS, view.regions, strict=False)
    )
    ripples = [(x, top + y) for x in (14, width - 40) for y in (22, depth - 26)]
    body = (
        svg.rect(0, 0, width, top + depth, rx=10, fill="deep"),
        svg.waves(ripples),
        svg.at((width - fame.WIDTH * scale) / 2, 0, fame.track(game, view, scores), scale=scale),
        svg.at(
            (width - across) / 2 - min(xs) * CELL,
            top + (depth - down) / 2 - min(ys) * CELL,
            *regions,
            *_ways_out(view, facts),
            *laying.in_place(view, facts),
        ),
    )
    share = round(min(1, max(_FULL_SIZE / max(width, top + depth), _SMALLEST)), 2)
    size = round(width * share), round((top + depth) * share)
    return svg.Panel("map", "The map", *size, svg.at(0, 0, *body, scale=share), "main")


def _region(game: Game, view: View, facts: Facts, region: Region, laid: LaidTile) -> str:
    quarters = reading.quarters(facts, laid)
    wealth, tip = _wealth(region, laid, *facts.control[REGIONS.index(region)])
    drawn = [
        tiles.WATER,
        *(_occupied(game, view, facts, region, laid, quarter) for quarter in quarters),
        tiles.sandbars(laid, quarters),
        svg.at(CELL, CELL, svg.spot(f"wealth-{region}", tip, wealth)),
    ]
    if view.whale_pod == region:
        pod = svg.spot(
            "whale-pod", f"{tips.WHALE_POD} Region {region}.", svg.halo(-26, -17, 54, 28), art.WHALE
        )
        drawn.append(svg.at(CELL, 18, pod, scale=0.9))
    if region in facts.regions:
        # It is on offer as a whole, so one spot must lie over its spaces.
        whole = svg.halo(10, 10, 2 * CELL - 20, 2 * CELL - 20)
        drawn.append(svg.spot(f"region-{region}", tip, whole))
    return "".join(drawn)


@lru_cache(maxsize=512)
def _wealth(region: Region, laid: LaidTile, blue: int, yellow: int) -> tuple[str, str]:
    """The wealth die, between Blue's control and Yellow's; and their tip."""
    drawn = [svg.halo(-15, -15, 30, 30)]
    for side, own, other in (("blue", blue, yellow), ("yellow", yellow, blue)):
        if own:
            drawn.append(art.control(side, own, own > other))
    drawn.append(art.wealth(laid.wealth, 30))
    leader = "Blue" if blue > yellow else "Yellow" if yellow > blue else "nobody"
    tip = (
        f"Region {region} ({reading.suit_of(laid)}), wealth {laid.wealth}. Control: Blue {blue},"
        f" Yellow {yellow}. If the round ended now, {leader} would gain {laid.wealth} Fame."
    )
    return "".join(drawn), tip


def _occupied(
    game: Game, view: View, facts: Facts, region: Region, laid: LaidTile, quarter: Quarter
) -> str:
    name = f"{region}{quarter.number}"
    figures = [figure for figure, at in view.figures.items() if at == name]
    pieces = list(_figures(game, view, facts, figures)) if figures else []
    if quarter.face is None:
        for owner, count in reading.comrades_on(view, region).items():
            token = art.figure(game.seat_names, owner, "comrade", count)
            pieces.append(Piece(token, counted(count, f"{title(owner)} Comrade")))
    is_fought_over = any(
        isinstance(step, _FIGHTS) and step.space == name for step in view.agenda.steps
    )
    return _space(name, reading.suit_of(laid), quarter, tuple(pieces), is_fought_over)


@lru_cache(maxsize=1024)
def _space(
    name: str, suit: str, quarter: Quarter, pieces: tuple[Piece, ...], is_fought_over: bool
) -> str:
    tip = f"{name}: {tips.terrain(suit, quarter)}"
    if pieces:
        tip += f" Here: {listed(piece.words for piece in pieces)}."
    label_x, anchor = (9, "start") if quarter.number % 2 else (CELL - 9, "end")
    spot = svg.spot(
        f"space-{name}",
        tip,
        svg.halo(10, 10, CELL - 20, CELL - 20),
        tiles.terrain(suit, quarter),
        svg.text(label_x, CELL - 12, name, 15, fill="faint", anchor=anchor),
        *_arranged(pieces),
        # A second row of figures hides the Island's own sign.
        svg.at(18 if quarter.number % 2 else CELL - 18, 18, art.suit(suit))
        if quarter.face is None and len(pieces) > 3
        else "",
        svg.at(CELL / 2, 22, art.BURST, scale=1.5) if is_fought_over else "",
    )
    return svg.at(*tiles.origin(quarter), spot)


def _arranged(pieces: tuple[Piece, ...]) -> Iterator[str]:
    """In a row under the terrain; a crowd is smaller, and takes a second and a third row."""
    abreast = 3 if len(pieces) <= 9 else 4
    scale = 1.1 if len(pieces) <= 2 else 0.9 if abreast == 3 else 0.7
    step = 42 * scale if len(pieces) <= 2 else 37 * scale
    rows = [pieces[start : start + abreast] for start in range(0, len(pieces), abreast)]
    for level, row in reversed(list(enumerate(rows))):
        for place, piece in enumerate(row):
            x = CELL / 2 + (place - (len(row) - 1) / 2) * step
            yield svg.at(x, 81 - level * 34 * scale, piece.drawing, scale=scale)


def moving_figure(view: View) -> Figure | None:
    """The figure whose way is being chosen."""
    match view.agenda.steps[-1]:
        case agenda.Voyage() | agenda.Jump() | agenda.ShipCourse() | agenda.Shove() as step:
            return step.figure
        case agenda.Launch(waiting=[first, *_]):
            return first
    return None


def _figures(game: Game, view: View, facts: Facts, figures: list[Figure]) -> Iterator[Piece]:
    names, mover = game.seat_names, moving_figure(view)
    # Launchers differ in their loads, so each stands alone, as does the figure that is moving.
    alike = Counter(
        (
            FIGURE_OWNERS[one],
            FIGURE_KINDS[one],
            one if FIGURE_KINDS[one] == "launcher" or one == mover else None,
        )
        for one in figures
    )
    for (owner, kind, single), count in alike.items():
        words, shown = f"the {title(owner)} {title(kind)}", None
        if single and kind == "launcher":
            shown = view.loads.get(single, 0)
            words = f"a Launcher with {counted(shown, 'Comrade')}"
        elif kind in ("patrol", "veteran", "stronghold"):
            words = counted(count, f"{title(owner)} {title(kind)}")
            shown = count if count > 1 else None
        drawing = art.figure(names, owner, kind, shown)
        if kind == "flagship" and facts.loaded[art.seat_of(names, owner)]:
            drawing, words = drawing + svg.at(-16, -16, art.CANNONBALL), f"{words} (loaded)"
        if kind == "flagship":
            drawing = svg.piece(f"{owner}_flagship", drawing)
        if single and single == mover:
            drawing = svg.circle(0, 0, 25, fill="paper", stroke="ink", stroke_width=2) + drawing
        yield Piece(drawing, words)


def _ways_out(view: View, facts: Facts) -> Iterator[str]:
    """An arrow at each edge of the map that the decision in hand may cross."""
    cells = grid.cells(view)
    for edge in facts.exits:
        ways = ["a new tile is laid here"] * edge.explores + ["Sea Witch wraps round"] * edge.wraps
        tip = f"Off the map, {edge.heading} of {edge.space}: {', or '.join(ways)}."
        (x, y), (east, south) = cells[edge.space], reading.STEPS[edge.heading]
        yield svg.at(
            (x + 0.5 + east * 0.69) * CELL,
            (y + 0.5 + south * 0.69) * CELL,
            svg.spot(f"edge-{edge.space}-{edge.heading}", tip, _WAY_OUT),
            turn=90 * DIRECTIONS.index(edge.heading),
        )


_WAY_OUT = svg.halo(-33, -16, 66, 34) + svg.path(
    "M0-14L17 2H7V14H-7V2H-17Z", fill="paper", stroke="ink", stroke_width=1.5
)
