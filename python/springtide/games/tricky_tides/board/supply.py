"""The bag, which is also the key to the goods, and what the whale has drawn from it."""

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.svg import at, path, spot, text
from springtide.games.tricky_tides.board import art
from springtide.games.tricky_tides.components import ORDERS, Components
from springtide.games.tricky_tides.nouns import Cubes
from springtide.games.tricky_tides.view import View
from springtide.games.wording import counted

_SPOUTS = {"N": (0, -1, 0), "E": (1, 0, 90), "S": (0, 1, 180), "W": (-1, 0, 270)}


def supply(game: Game, view: View) -> svg.Panel:
    parts: Components = game.components
    bundles = parts.events.barter_bundles if view.event == "barter" else parts.bundles
    columns = []
    for index, (good, left) in enumerate(asdict(view.bag).items()):
        bundle = getattr(bundles, good)
        column = spot(
            f"bag-{good}",
            f"{left} {good} in the bag."
            f" In a delivery, {bundle} {good} may stand in for any one cube."
            f" At the end, every {getattr(parts.bundles, good)} in a hold scores 1.",
            svg.halo(-25, 0, 50, 86, 2),
            svg.circle(0, 15, 15, fill="cream", stroke="wood"),
            at(0, 15, art.GOODS[good], scale=1.1),
            text(0, 40, good, 13, anchor="middle"),
            text(0, 58, left, 14, anchor="middle"),
            text(0, 77, bundle, 14, anchor="middle", bold=True),
        )
        columns.append(at(96 + index * 56, 36, column))
    seen = sum(len(player.orders) for player in view.players)
    seen += sum(space.order is not None for space in view.map)
    return svg.framed(
        "supply",
        "Goods",
        152,
        *columns,
        text(12, 94, "In bag", 12, fill="faint"),
        text(12, 113, "Bundle", 12, fill="faint"),
        text(12, 136, "A bundle pays for any one cube, or scores 1 at the end.", 12, fill="faint"),
        note=f"{counted(ORDERS - seen, 'order')} to come",
    )


def spout(view: View) -> list[svg.Panel]:
    if view.spout == Cubes():
        return []
    drawn = [(good, count) for good, count in asdict(view.spout).items() if count]
    body = [
        at(
            12 + index * 66,
            54,
            spot(
                f"spout-{good}",
                f"The whale holds {count} {good}.",
                svg.halo(0, 0, 56, 48),
                svg.card(0, 0, 56, 48),
                text(15, 24, count, 18, fill="black", anchor="middle", bold=True),
                at(37, 24, art.GOODS[good], scale=1.3),
            ),
        )
        for index, (good, count) in enumerate(drawn)
    ]
    body.append(at(286, 66, art.emblem("whale", 16)))
    for heading, (across, down, turn) in _SPOUTS.items():
        arrow = spot(
            f"spout-{heading}",
            f"Spout {heading}: one cube falls on each of the next two spaces that way.",
            svg.round_halo(0, 0, 20),
            at(0, 0, path("M0-17L14 0V12H-14V0Z", fill="blue"), turn=turn),
            text(0, 0, heading, 15, fill="white", anchor="middle", bold=True),
        )
        body.append(at(286 + across * 39, 66 + down * 39, arrow))
    return [svg.framed("spout", "The whale's spout", 132, *body, role="hand")]
