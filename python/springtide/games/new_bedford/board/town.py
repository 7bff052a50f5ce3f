"""The town: the common spaces, and a plot for each building."""

from functools import lru_cache

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.new_bedford import components as c
from springtide.games.new_bedford.board import art, tips
from springtide.games.new_bedford.board.buildings import PORTRAITS
from springtide.games.new_bedford.narration import amounts
from springtide.games.new_bedford.nouns import SITE_NAMES
from springtide.games.new_bedford.view import View
from springtide.games.svg import at, path, rect, spot, text
from springtide.games.wording import listed

WIDTH = 640
_TILE_WIDTH, _TILE_HEIGHT, _GAP, _MARGIN, _COLUMNS = 147, 82, 9, 12.5, 4
_ROW = _TILE_HEIGHT + _GAP
_COMMONS_TOP = 50
_PLOTS_TOP = _COMMONS_TOP + 2 * _ROW + 20
_MIDDLE, _FOOT, _ROOM = 100, 68, 88
"""Where a tile's effect and last line lie, beside the portrait, and how wide they may be."""
_HALO = svg.halo(0, 0, _TILE_WIDTH, _TILE_HEIGHT)


def town(game: Game, view: View) -> svg.Panel:
    parts: c.Components = game.components
    commons = [_common_space(game, site, _workers(view, site)) for site in asdict(parts.spaces)]
    owners: dict[str, int] = {
        site: seat for seat, player in enumerate(view.players) for site in player.buildings
    }
    plots = [
        _plot(game, site, owners.get(site), _workers(view, site))
        for site, tile in asdict(parts.buildings).items()
        if tile.min_players <= game.players
    ]
    height = _PLOTS_TOP + -(-len(plots) // _COLUMNS) * _ROW + 3
    rule = (
        f"An unbuilt one shows its cost. Each scores {parts.scoring.points_per_building}."
        f" Rivals pay the owner ${parts.game.building_fee} to use it."
    )
    body = [
        rect(0, 0, WIDTH, height, rx=10, fill="meadow"),
        path(f"M0 10q0-10 10-10H{WIDTH - 10}q10 0 10 10V{_PLOTS_TOP - 24}H0Z", fill="grass"),
        path(f"M0 10q0-10 10-10H{WIDTH - 10}q10 0 10 10V40H0Z", fill="navy"),
        text(14, 21, "New Bedford", 21, fill="white", bold=True, serif=True, fit=140),
        _calendar(game, view),
        _tiled([*commons, _purchases(parts.purchase)], _COMMONS_TOP),
        text(14, _PLOTS_TOP - 13, "Buildings", 15, bold=True, serif=True),
        text(WIDTH - 14, _PLOTS_TOP - 13, rule, 13, fill="faint", anchor="end"),
        _tiled(plots, _PLOTS_TOP),
    ]
    return svg.Panel("town", "The town", WIDTH, height, "".join(body), "main")


def _workers(view: View, site: str) -> tuple[int, ...]:
    players = enumerate(view.players)
    return tuple(seat for seat, player in players for stood in player.workers if stood == site)


def _tiled(tiles: list[str], top: float) -> str:
    return "".join(
        at(_MARGIN + index % _COLUMNS * (_TILE_WIDTH + _GAP), top + index // _COLUMNS * _ROW, tile)
        for index, tile in enumerate(tiles)
    )


def _calendar(game: Game, view: View) -> str:
    rounds = game.components.game.rounds
    if view.agenda.actor is None:
        stage = "Game over"
    elif view.final_returns:
        stage = "Final returns"
    else:
        stage = f"Round {view.round} of {rounds}" if view.round else "Setup"
    step = min(22, 300 / rounds)
    right = WIDTH - 22

    def pips(first: int, last: int) -> str:
        return "".join(f"M{right - (rounds - n) * step:g} 21h.01" for n in range(first, last + 1))

    return spot(
        "round",
        f"{stage}. Each round everyone places two workers; then ships sail one space in and whale.",
        svg.halo(175, 9, WIDTH - 185, 24),
        text(180, 21, stage, 16, fill="white", bold=True),
        path(pips(1, view.round), stroke="gold", stroke_width=12),
        path(pips(view.round + 1, rounds), stroke="sky", stroke_width=5),
    )


def _face(site: str, effect: tips.Effect, is_standing: bool = True) -> str:
    portrait = at(29, 76, PORTRAITS[site])
    if isinstance(effect.short, str):
        does = svg.paragraph(
            _MIDDLE, 39, effect.short, _ROOM, 13, lines=2, anchor="middle", centred=True
        )
    else:
        does = at(_MIDDLE, 39, _gain(effect.short))
    name = text(8, 14, SITE_NAMES[site], 15, bold=True, serif=True, fit=_TILE_WIDTH - 16)
    return name + (portrait if is_standing else svg.group(portrait, opacity=0.5)) + does


def _gain(gain: c.Gain) -> str:
    """Two kinds to a row."""
    kinds = [(good, count) for good, count in asdict(gain).items() if count]
    rows = [c.Gain(**dict(kinds[first : first + 2])) for first in range(0, len(kinds), 2)]
    return "".join(
        at(0, (index - (len(rows) - 1) / 2) * 17, art.amounts(row, _ROOM, "+"))
        for index, row in enumerate(rows)
    )


def _pawns(game: Game, workers: tuple[int, ...], middle: float) -> str:
    names, step = game.seat_names, min(22, 70 / max(len(workers) - 1, 1))
    left = middle - step * (len(workers) - 1) / 2
    return "".join(
        svg.worker(left + n * step, _FOOT, names, seat, 23) for n, seat in enumerate(workers)
    )


@lru_cache(maxsize=512)
def _common_space(game: Game, site: str, workers: tuple[int, ...]) -> str:
    effect = tips.common_effect(game.components.spaces, site)
    tip = f"{SITE_NAMES[site]}: {effect.full}"
    tip += f" Any number of workers may come; the first gets {effect.bonus}."
    if workers:
        tip += f" Here: {listed(game.seat_names[seat] for seat in workers)}."
        foot = _pawns(game, workers, _MIDDLE)
    else:
        foot = rect(56, _FOOT - 9, _ROOM, 18, rx=9, fill="gold") + text(
            _MIDDLE, _FOOT, f"1st: {effect.bonus}", 12, fill="black", anchor="middle", fit=_ROOM - 8
        )
    tile = svg.card(0, 0, _TILE_WIDTH, _TILE_HEIGHT, "paper")
    return spot(f"site-{site}", tip, _HALO, tile, _face(site, effect), foot)


@lru_cache(maxsize=512)
def _plot(game: Game, site: str, owner: int | None, workers: tuple[int, ...]) -> str:
    tile = getattr(game.components.buildings, site)
    effect = tips.building_effect(site, tile, game.options.edition)
    is_victory = isinstance(tile, c.CountingBuilding | c.PointsBuilding)
    tip = f"{SITE_NAMES[site]}: {effect.full}{' It takes no worker.' if is_victory else ''}"
    if owner is None:
        cost = tips.cost_of(game, site)
        return spot(
            f"site-{site}",
            f"{tip} Unbuilt: it costs {amounts(cost)} at the Town Hall.",
            _HALO,
            rect(
                0,
                0,
                _TILE_WIDTH,
                _TILE_HEIGHT,
                rx=6,
                fill="meadow",
                stroke="faint",
                stroke_opacity=0.4,
            ),
            _face(site, effect, is_standing=False),
            rect(55, _FOOT - 10, _ROOM + 1, 21, rx=4, fill="plank"),
            at(_MIDDLE, _FOOT, art.amounts(cost, _ROOM - 6)),
        )
    names = game.seat_names
    tip += f" {names[owner]} owns it."
    if workers:
        tip += f" {names[workers[0]]} has used it this round."
    return spot(
        f"site-{site}",
        tip,
        _HALO,
        svg.card(0, 0, _TILE_WIDTH, _TILE_HEIGHT, "paper"),
        rect(
            1.5,
            1.5,
            _TILE_WIDTH - 3,
            _TILE_HEIGHT - 3,
            rx=5,
            stroke=svg.seat_colour(names, owner),
            stroke_width=2,
        ),
        _face(site, effect),
        svg.badge(_TILE_WIDTH - 17, _FOOT - 1, names, owner),
        _pawns(game, workers, 80),
    )


@lru_cache(maxsize=8)
def _purchases(purchase: c.Purchase) -> str:
    offers = [
        at(
            2 + index * 76,
            40,
            spot(
                f"purchase-{good}",
                f"Before placing a worker, you may once"
                f" pay ${purchase.price} for {purchase.amount} {good}.",
                svg.halo(0, 0, 67, 40),
                svg.card(0, 0, 67, 40, "paper"),
                text(20, 20, purchase.amount, 18, anchor="middle", bold=True),
                at(42, 20, art.GOODS[good], scale=1.3),
            ),
        )
        for index, good in enumerate(("food", "wood"))
    ]
    return "".join(
        [
            text(73, 9, f"Buy for ${purchase.price}", 15, anchor="middle", bold=True, serif=True),
            text(73, 26, "once before each worker", 12, anchor="middle"),
            *offers,
        ]
    )
