"""Setting up Ahoy's map, and the figures on it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, get_args

from msgspec.structs import asdict, replace

from springtide.engine.form import Form
from springtide.engine.game import Game
from springtide.games.ahoy.board import grid
from springtide.games.ahoy.nouns import FIGURE_KINDS, FIGURE_NAMES, FIGURE_OWNERS, Figure, Tile
from springtide.games.ahoy.reading import CORNERS, REGIONS, STEPS, Cell, owner_of
from springtide.games.ahoy.view import LaidTile, View
from springtide.games.ahoy.words import title

_TILES: dict[Any, str] = {tile: title(tile) for tile in get_args(Tile)}
_CORNERS: dict[Any, str] = {corner: corner.upper() for corner in CORNERS}
_MOST_ON_A_SPACE = 6


def tiles(form: Form, game: Game, base: View) -> View:
    parts = game.components
    form.page("Map")
    first = len(parts.start.teams if game.options.is_teams else parts.start.standard)
    count = form.number("Tiles laid", len(base.regions), parts.game.tiles_in_play, first, usual=11)
    focus = form.one("Region", {region: region for region in REGIONS[:count]}, "a")
    laid: list[LaidTile] = []
    for place, region in enumerate(REGIONS[:count]):
        form.part(region, is_shown=region == focus)
        sites = dict(_sites(laid))
        old = base.regions[place] if place < len(base.regions) else _fresh(laid, sites)
        tile = form.one("Tile", _TILES, old.tile)
        x, y = form.one("Where it lies", sites, (old.x, old.y))
        island = form.one("Its Island's corner", _CORNERS, old.island)
        wealth = form.number("Wealth", old.wealth, parts.game.wealth_max, 1)
        laid.append(LaidTile(tile, x, y, island, wealth))
    return replace(base, regions=tuple(laid))


def _sites(laid: Sequence[LaidTile]) -> Iterator[tuple[Cell, str]]:
    """AH-6.1: where another tile touches these, edge to edge or a space along."""
    seen = set()
    for shift, (region, old), (heading, (east, south)) in product(
        (0, -1, 1), zip(REGIONS, laid, strict=False), STEPS.items()
    ):
        x, y = old.x + 2 * east + shift * abs(south), old.y + 2 * south + shift * abs(east)
        is_free = all(abs(x - other.x) >= 2 or abs(y - other.y) >= 2 for other in laid)
        if is_free and (x, y) not in seen:
            seen.add((x, y))
            along = (("west", "east") if south else ("north", "south"))[shift > 0]
            yield (x, y), f"{heading} of {region}" + f", a space {along}" * bool(shift)


def _fresh(laid: Sequence[LaidTile], sites: Mapping[Cell, str]) -> LaidTile:
    """A tile to begin from, with its Island far from the others."""
    islands = [grid.corner_cell(one.x, one.y, one.island) for one in laid]

    def room(corner: Any) -> int:
        x, y = grid.corner_cell(site[0], site[1], corner)
        return min(abs(x - across) + abs(y - down) for across, down in islands)

    site = next(iter(sites))
    tile = next(tile for tile in _TILES if all(tile != one.tile for one in laid))
    return LaidTile(tile, *site, max(CORNERS, key=room), 1)


def spaces(view: View) -> dict[str, Any]:
    """By their spots."""
    return {f"space-{space}": space for space in grid.cells(view)}


def regions(view: View) -> dict[str, Any]:
    """By the spots of their spaces."""
    return {spot: space[0] for spot, space in spaces(view).items()}


def figures(form: Form, game: Game, base: View, seat: int) -> View:
    owner, faction = owner_of(game.seat_names, seat), base.players[seat].faction
    own = [figure for figure, its in FIGURE_OWNERS.items() if its == owner]
    pieces = getattr(getattr(game.components.factions, faction), "pieces", None)
    counts = (
        {kind: getattr(one, "count", 1) for kind, one in asdict(pieces).items()} if pieces else {}
    )
    placed = {figure: at for figure, at in base.figures.items() if figure not in own}
    pod = _pod(form, base) if faction == "blackfish" else None
    view = base if pod is None else replace(base, pod_tile={})
    for kind in dict.fromkeys(FIGURE_KINDS[figure] for figure in own):
        stock = [figure for figure in own if FIGURE_KINDS[figure] == kind][: counts.get(kind, 1)]
        if kind in ("patrol", "veteran", "stronghold"):
            corners = [corner for corner, its in (pod or {}).items() if its == kind]
            found = _alike(form, base, kind, stock, corners)
            placed |= {figure: at for figure, at in found.items() if at not in CORNERS}
            aboard = {at: figure for figure, at in found.items() if at in CORNERS}
            view = replace(view, pod_tile=view.pod_tile | aboard)
        else:
            placed |= {one: at for one in stock if (at := _space_of(form, base, one)) is not None}
    if pod is not None:
        areas = {region: region for region in regions(base).values()}
        view = replace(view, whale_pod=form.one("Whale Pod", areas, base.whale_pod, regions(base)))
    return replace(view, figures=placed)


def _space_of(form: Form, base: View, figure: Figure) -> Any:
    options = {None: "Off the map"} | {space: space for space in spaces(base).values()}
    name, at = FIGURE_NAMES[figure], base.figures.get(figure)
    return form.one(
        name[0].upper() + name[1:], options, at if at in options else None, spaces(base)
    )


def _pod(form: Form, base: View) -> dict[Any, str | None]:
    kinds = {None: "Nothing", "patrol": "Patrol", "veteran": "Veteran"}
    aboard = {corner: FIGURE_KINDS[figure] for corner, figure in base.pod_tile.items()}
    return {one: form.one(f"Pod tile, {one.upper()}", kinds, aboard.get(one)) for one in CORNERS}


def _alike(
    form: Form, base: View, kind: str, stock: Sequence[Figure], corners: Sequence[Any]
) -> dict[Figure, Any]:
    """The space, or the corner of the Pod tile, of each figure. One that stays keeps its name."""
    were: dict[Figure, Any] = {one: corner for corner, one in base.pod_tile.items() if one in stock}
    were |= {figure: at for figure, at in base.figures.items() if figure in stock}
    before = {at: list(were.values()).count(at) for at in were.values()}
    amounts = form.amounts(f"{title(kind)}s", spaces(base), before, _MOST_ON_A_SPACE)
    wanted = [*corners, *(space for space, count in amounts.items() for _ in range(count))]
    form.spare(len(stock) - len(wanted), f"There are only {len(stock)} {title(kind)}s (AH-I.3)")
    found = {}
    for figure, at in were.items():
        if at in wanted:
            wanted.remove(at)
            found[figure] = at
    return found | dict(zip((one for one in stock if one not in found), wanted, strict=False))
