"""Ahoy's map in a terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rich.console import Console, ConsoleOptions
from rich.text import Text

from springtide.games.ahoy.nouns import FIGURE_KINDS, FIGURE_OWNERS, Direction, Figure
from springtide.games.ahoy.reading import (
    CORNERS,
    DIRECTIONS,
    REGIONS,
    Cell,
    comrades_on,
    quarters,
    suit_of,
)
from springtide.games.ahoy.view import Facts, LaidTile, TurnedFace, View
from springtide.games.ahoy.words import FLAGS

STYLES = {
    "bluefin": "bold blue",
    "blackfish": "bold cyan",
    "mollusk": "bold yellow",
    "shellfire": "bold magenta",
    "red": "bold red",
    "white": "bold",
}
KEY = (
    "FISH: an Island  X Wreckage  H Harbor  ^>v< current  $ Treasure  ~ tailwind\n"
    "# Sandbar  c Comrades  p Patrols  v Veterans  S Strongholds  L Launchers"
)

_ARROWS = "^>v<"
_TERRAIN = {"open": "", "fog": "fog", "wreckage": "X", "harbor": "H"}
_TERRAIN_STYLES = {"fog": "dim", "wreckage": "red", "harbor": "cyan", "current": "blue"}
_ISLANDS = {"swords": "SWORD", "compass": "COMP"}
_PIECES = {"patrol": "p", "veteran": "v", "stronghold": "S", "launcher": "L"}
_NARROWEST, _ONE_LINE, _WIDEST = 5, 8, 11


@dataclass
class Square:
    """One space as it is drawn."""

    tile: LaidTile | None
    name: str
    terrain: Text
    pieces: list[Text] = field(default_factory=list)
    sandbars: set[Cell] = field(default_factory=set)
    """The cells beyond a Sandbar."""


def _terrain(face: TurnedFace, arrow: Direction | None) -> Text:
    code = _ARROWS[DIRECTIONS.index(arrow)] if arrow else _TERRAIN[face.terrain]
    treasure = f"${face.treasure}" if face.treasure else ""
    tailwind = f"~{face.tailwind}" if face.tailwind else ""
    style = _TERRAIN_STYLES.get(face.terrain, "")
    return Text.assemble((code, style), (treasure, "yellow"), tailwind)


def squares(facts: Facts, laid: LaidTile, letter: str = "") -> dict[Cell, Square]:
    found = {}
    for number, cell, face, arrow, sandbars in quarters(facts, laid):
        island = Text(_ISLANDS.get(suit_of(laid), suit_of(laid).upper()), "bold green")
        name = f"{letter}{number}" if letter else CORNERS[number - 1]
        terrain = _terrain(face, arrow) if face else island
        found[cell] = Square(laid, name, terrain, sandbars=set(sandbars))
    return found


def _pieces(figures: list[Figure]) -> Iterator[Text]:
    for (kind, owner), count in Counter(
        (FIGURE_KINDS[f], FIGURE_OWNERS[f]) for f in figures
    ).items():
        code = FLAGS[owner] if kind == "flagship" else _PIECES.get(kind, kind[:3].title())
        yield Text(f"{count if count > 1 else ''}{code}", STYLES[owner])


def map_of(facts: Facts, view: View) -> "Chart":
    found: dict[Cell, Square] = {}
    for region, laid in zip(REGIONS, view.regions, strict=False):
        for cell, square in squares(facts, laid, region).items():
            square.pieces += _pieces([f for f, at in view.figures.items() if at == square.name])
            comrades = sum(comrades_on(view, region).values())
            if comrades and square.name == f"{region}{CORNERS.index(laid.island) + 1}":
                square.pieces.append(Text(f"{comrades}c", "yellow"))
            found[cell] = square
    return Chart(found)


@dataclass
class Chart:
    """Squares with a line round each region. A map that is too wide is cut into strips."""

    cells: Mapping[Cell, Square]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        if not self.cells:
            return
        xs = [x for x, _ in self.cells]
        columns, room = range(min(xs), max(xs) + 1), options.max_width - 1
        width = max(_NARROWEST, min(_WIDEST, room // len(columns) - 1))
        at_once = max(1, room // (width + 1))
        for start in range(0, len(columns), at_once):
            if start:
                yield Text("The map goes on to the east:", "dim")
            yield from self._strip(columns[start : start + at_once], width)

    def _strip(self, columns: range, width: int) -> Iterator[Text]:
        ys = [y for _, y in self.cells]
        for y in range(min(ys), max(ys) + 1):
            yield self._rule(columns, y, width)
            lines = [self._lines((x, y), width) for x in columns]
            for row in zip(*lines, strict=True):
                line = Text(no_wrap=True)
                for x, content in zip(columns, row, strict=True):
                    line.append(self._edge((x - 1, y), (x, y), "│")).append(content)
                yield line.append(self._edge((columns[-1], y), (columns[-1] + 1, y), "│"))
        yield self._rule(columns, max(ys) + 1, width)

    def _edge(self, one: Cell, other: Cell, border: str) -> str:
        first, second = self.cells.get(one), self.cells.get(other)
        if first and other in first.sandbars:
            return "#"
        return " " if (first and first.tile) == (second and second.tile) else border

    def _rule(self, columns: range, y: int, width: int) -> Text:
        """The line above a row of cells."""
        line = "".join(
            self._joint(x, y) + self._edge((x, y - 1), (x, y), "─") * width for x in columns
        )
        return Text(line + self._joint(columns[-1] + 1, y), no_wrap=True)

    def _joint(self, x: int, y: int) -> str:
        """Where the borders meet at a cell's north-west point."""
        around = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y), (x - 1, y - 1)]
        arms = [self._edge(around[n], around[n + 1], "+") == "+" for n in range(4)]
        return " ╵╶└╷│┌├╴┘─┴┐┤┬┼"[sum(arm << n for n, arm in enumerate(arms))]

    def _lines(self, cell: Cell, width: int) -> list[Text]:
        square = self.cells.get(cell, Square(None, "", Text()))
        name, pieces = Text(square.name, "dim"), Text(" ").join(square.pieces)
        if len(pieces) > width:
            pieces = pieces[: width - 1].append("+")
        lines = (
            [name, square.terrain]
            if width < _ONE_LINE
            else [Text(" ").join([name, square.terrain])]
        )
        return [Text.assemble(line[:width], " " * (width - len(line))) for line in (*lines, pieces)]
