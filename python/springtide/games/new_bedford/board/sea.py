"""The whaling track, the dock and the ocean tokens."""

from functools import lru_cache

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.new_bedford import components as c
from springtide.games.new_bedford.board import art
from springtide.games.new_bedford.board.buildings import PORTRAITS
from springtide.games.new_bedford.board.town import WIDTH
from springtide.games.new_bedford.narration import token_list
from springtide.games.new_bedford.nouns import TOKEN_NAMES, Tokens, Vessel, Whales
from springtide.games.new_bedford.view import View
from springtide.games.svg import at, path, rect, spot, text
from springtide.games.wording import counted

_LANE, _RANK, _FIRST_RANK = WIDTH // 8, 54, 62
_TRACK_HEIGHT, _HEIGHT = 208, 284
_DOCK_WIDTH = 190

_WATER = "".join(
    [
        rect(0, 0, WIDTH, _HEIGHT, rx=10, fill="deep"),
        path(f"M10 0H400q-24 50 0 104t0 104V{_HEIGHT}H10q-10 0-10-10V10Q0 0 10 0Z", fill="sea"),
        path("M10 0H160q-24 50 0 104t0 104H0V10Q0 0 10 0Z", fill="shallows"),
        path("M10 0H76q10 30-2 60t2 74t2 74H0V10Q0 0 10 0Z", fill="sand"),
        at(46, 200, PORTRAITS["lighthouse"], scale=1.1),
        at(18, 202, PORTRAITS["forest"], scale=0.55),
        svg.waves(
            (lane * _LANE + 14 + (lane + row) % 2 * 28, 74 + row * _RANK)
            for lane in range(1, 8)
            for row in range(3)
        ),
        path(
            "".join(f"M{lane * _LANE} 8V200" for lane in range(2, 8)),
            stroke="foam",
            stroke_dasharray="1 5",
            stroke_width=1.5,
        ),
        path(f"M0 {_TRACK_HEIGHT}H{WIDTH}V{_HEIGHT - 10}q0 10-10 10H10q-10 0-10-10Z", fill="plank"),
        path(
            "".join(f"M0 {y}H{WIDTH}" for y in range(_TRACK_HEIGHT, _HEIGHT, 19)),
            stroke="brown",
            opacity=0.25,
        ),
    ]
)


def sea(game: Game, view: View) -> svg.Panel:
    lanes = [_return(game, view), *(_space(game, view, space) for space in range(len(view.track)))]
    body = [
        _WATER,
        *(at(index * _LANE, 0, lane) for index, lane in enumerate(lanes)),
        at(0, _TRACK_HEIGHT, _dock(game, view)),
        at(_DOCK_WIDTH + 16, _TRACK_HEIGHT, _display(game, view.display)),
    ]
    return svg.Panel("sea", "The whaling track", WIDTH, _HEIGHT, "".join(body), "main")


def _return(game: Game, view: View) -> str:
    return spot(
        "return",
        "Return: a ship that comes in from space 0 pays for each whale kept, and sells the rest.",
        svg.halo(7, 7, _LANE - 14, _TRACK_HEIGHT - 14),
        text(_LANE / 2 - 1, 21, "Return", 16, anchor="middle", bold=True, serif=True),
        _queue(game, view, view.returning),
    )


def _space(game: Game, view: View, space: int) -> str:
    tip = "Space 0: a ship here returns in the next movement phase."
    price = ""
    if space:
        food = game.components.game.launch_food[space - 1]
        tip = (
            f"Space {space}: a launch costs {food} food,"
            f" and the ship whales {counted(space, 'time')}."
            " It holds three ships. The farthest ship picks first, and then the topmost."
        )
        price = text(52, 21, food, 14, anchor="end", bold=True) + at(
            63, 21, art.GOODS["food"], scale=0.9
        )
    return spot(
        f"space-{space}",
        tip,
        svg.halo(7, 7, _LANE - 14, _TRACK_HEIGHT - 14),
        path("M7 21L16 10H34V32H16Z", fill="navy"),
        text(23, 21, space, 16, fill="white", anchor="middle", bold=True),
        price,
        _queue(game, view, view.track[space]),
    )


def _queue(game: Game, view: View, vessels: tuple[Vessel, ...]) -> str:
    return "".join(
        at(_LANE / 2, _FIRST_RANK + rank * _RANK, _whaler(game, vessel, _hold(view, vessel)))
        for rank, vessel in enumerate(vessels)
    )


def _hold(view: View, vessel: Vessel) -> Whales:
    return view.players[vessel.seat].ships["ab".index(vessel.ship)].hold


@lru_cache(maxsize=256)
def _whaler(game: Game, vessel: Vessel, hold: Whales) -> str:
    return spot(
        f"ship-{vessel.seat}-{vessel.ship}",
        f"{game.seat_names[vessel.seat]}'s ship {vessel.ship.upper()},"
        f" with {token_list(hold)} aboard.",
        svg.halo(-31, -22, 62, 50, 1),
        art.ship(game.seat_names, vessel.seat, vessel.ship),
        at(0, 21, art.catch(hold)),
    )


def _dock(game: Game, view: View) -> str:
    docked = [
        (seat, letter)
        for seat, player in enumerate(view.players)
        for letter, ship in zip("ab", player.ships, strict=True)
        if ship.berth == "docked"
    ]
    step = min(56, (_DOCK_WIDTH - 66) / max(len(docked) - 1, 1))
    ships = ", ".join(f"{game.seat_names[seat]} {letter.upper()}" for seat, letter in docked)
    return spot(
        "dock",
        f"The dock, where ships wait to be launched: {ships or 'empty'}.",
        svg.halo(8, 24, _DOCK_WIDTH - 8, 45),
        text(12, 12, "Dock", 14, bold=True, serif=True),
        rect(8, 24, _DOCK_WIDTH - 8, 45, rx=6, fill="shallows", stroke="brown"),
        *(
            at(37 + index * step, 48, art.ship(game.seat_names, seat, letter), scale=0.88)
            for index, (seat, letter) in enumerate(docked)
        ),
    )


@lru_cache(maxsize=64)
def _display(game: Game, display: Tokens) -> str:
    shown = {kind: count for kind, count in asdict(display).items() if count}
    parts = [text(0, 12, "Display", 14, bold=True, serif=True)]
    if not shown:
        parts.append(text(0, 46, "Each round: a token for each ship at sea, and one more.", 13))
    left = 0
    for kind, count in shown.items():
        width = 42 + (count - 1) * 36
        heap = (at(21 + index * 36, 0, art.token(kind)) for index in range(count))
        tip = f"{count} in the display. {token_tip(game, kind)}"
        parts.append(
            at(left, 47, spot(f"display-{kind}", tip, svg.halo(0, -21, width, 42, 4), *heap))
        )
        left += width + 14
    return "".join(parts)


def token_tip(game: Game, kind: str) -> str:
    face = getattr(game.components.tokens, kind)
    if not isinstance(face, c.WhaleFace):
        return "An Empty Sea cannot be taken. The Tavern pays for removing it."
    return (
        f"A {TOKEN_NAMES[kind]} scores {face.points} once kept."
        f" It costs ${face.lay} to keep or buy,"
        f" and sells for ${face.sale}."
    )


def ocean_tokens(game: Game, view: View) -> svg.Panel:
    return _ocean_tokens(game, view.bag, view.removed)


@lru_cache(maxsize=16)
def _ocean_tokens(game: Game, bag: Tokens, removed: Tokens) -> svg.Panel:
    columns = {"Points": 172, "Keep": 220, "Sell": 264, "In bag": 318}
    rows = [
        text(x, 20, heading, 12, fill="faint", anchor="middle") for heading, x in columns.items()
    ]
    for index, (kind, left) in enumerate(asdict(bag).items()):
        face = getattr(game.components.tokens, kind)
        is_whale = isinstance(face, c.WhaleFace)
        cells = [face.points, f"${face.lay}", f"${face.sale}"] if is_whale else ["-"] * 3
        row = spot(
            f"bag-{kind}",
            f"{token_tip(game, kind)} In the bag: {left}."
            f" Out of the game: {getattr(removed, kind)}.",
            svg.halo(10, -13, 340, 26, 2),
            at(28, 0, art.token(kind), scale=0.68),
            text(50, 0, TOKEN_NAMES[kind].removesuffix(" Whale"), 14),
            *(
                text(x, 0, cell, 14, anchor="middle")
                for x, cell in zip(columns.values(), [*cells, left], strict=True)
            ),
        )
        rows.append(at(0, 50 + index * 32, row))
    return svg.framed("ocean", "Ocean tokens", 170, *rows)
