"""A player's board: the hold, the anchor and the orders delivered."""

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.svg import at, rect, spot, text
from springtide.games.tricky_tides.board import art
from springtide.games.tricky_tides.board.cards import card_spot
from springtide.games.tricky_tides.components import Components
from springtide.games.tricky_tides.view import Player, View
from springtide.games.wording import counted, listed

_HEIGHT, _OPEN_HAND = 122, 58


def player_board(game: Game, view: View, seat: int, score: int, viewer: int | None) -> svg.Panel:
    parts: Components = game.components
    player, name = view.players[seat], game.seat_names[seat]
    # The viewer's own hand has a panel to itself.
    open_hand = (player.hand or ()) if viewer is None else ()
    return svg.seat_panel(
        game.seat_names,
        seat,
        _HEIGHT + (_OPEN_HAND if open_hand else 0),
        *_hold(name, seat, player),
        at(300, 44, _anchor(name, seat, player.anchors)),
        at(10, 85, _orders(parts, name, seat, player)),
        at(256, 85, _voids(name, seat, player)),
        *(
            at(11 + n * 43, _HEIGHT, card_spot(parts, card), scale=0.5)
            for n, card in enumerate(open_hand)
        ),
        score=score,
        note=f"hold {sum(asdict(player.hold).values())}/{parts.game.hold_limit}",
        acting=seat == view.agenda.actor,
        viewer=viewer,
    )


def _hold(name: str, seat: int, player: Player) -> list[str]:
    heaps = []
    for index, (good, count) in enumerate(asdict(player.hold).items()):
        heap = spot(
            f"hold-{seat}-{good}",
            f"{name} has {count} {good} aboard.",
            svg.halo(0, 0, 51, 34, 2),
            rect(
                0,
                0,
                51,
                34,
                rx=6,
                fill="cream" if count else "well",
                stroke="wood" if count else None,
            ),
            text(14, 17, count, 18, fill="black", anchor="middle", bold=True) if count else "",
            svg.group(at(35, 17, art.GOODS[good], scale=1.15), opacity=None if count else 0.3),
        )
        heaps.append(at(10 + index * 57, 44, heap))
    return heaps


def _anchor(name: str, seat: int, anchors: int) -> str:
    return spot(
        f"anchor-{seat}",
        f"{name} has {counted(anchors, 'anchor')}. Spend one to stay put instead of sailing.",
        svg.halo(0, 0, 50, 34, 2),
        rect(0, 0, 50, 34, rx=6, fill="sea" if anchors else "well"),
        text(13, 17, anchors, 16, anchor="middle", bold=anchors > 0),
        svg.group(at(33, 17, art.ANCHOR), opacity=None if anchors else 0.3),
    )


def _orders(parts: Components, name: str, seat: int, player: Player) -> str:
    delivered = [parts.order(number) for number in player.orders]
    tip = f"{name} has delivered {counted(len(delivered), 'order')}"
    tip += f", worth {sum(order.value for order in delivered)}."
    tallies = []
    for index, monster in enumerate(art.MONSTERS):
        count = sum(order.monster == monster for order in delivered)
        tally = art.emblem(monster, 12) + text(15, 0, count, 14, bold=count > 0)
        tallies.append(at(62 + index * 47, 15, svg.group(tally, opacity=None if count else 0.45)))
        tip += f" {monster.title()}: {count}"
        if player.sighting:
            tip += f", at +{getattr(getattr(parts.sightings, player.sighting), monster)} each"
        tip += "."
    label = text(0, 15, "Orders", 12, fill="faint")
    if player.sighting:
        label = text(0, 8, "Orders", 12, fill="faint") + text(
            0, 22, f"card {player.sighting}", 12, fill="faint"
        )
    return spot(f"orders-{seat}", tip, svg.halo(0, 1, 236, 28, 2), label, *tallies)


def _voids(name: str, seat: int, player: Player) -> str:
    if not player.voids:
        return ""
    step = min(24, 48 / max(len(player.voids) - 1, 1))
    struck = [
        at(
            84 - n * step,
            15,
            art.emblem(suit, 11),
            svg.line(-8, 8, 8, -8, stroke="red", stroke_width=2.5),
        )
        for n, suit in enumerate(player.voids)
    ]
    return spot(
        f"voids-{seat}",
        f"{name} has failed to follow {listed(player.voids)}, so holds none.",
        svg.halo(0, 1, 96, 28, 2),
        text(70 - (len(struck) - 1) * step, 15, "no", 12, fill="faint", anchor="end"),
        *struck,
    )
