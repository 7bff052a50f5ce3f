"""A player's board: goods, whales kept, workers and ships."""

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.new_bedford.board import art
from springtide.games.new_bedford.narration import token_list
from springtide.games.new_bedford.nouns import SITE_NAMES
from springtide.games.new_bedford.view import Player, View
from springtide.games.svg import at, rect, spot, text
from springtide.games.wording import counted, listed

_WORKERS = 2


def player_board(
    game: Game, view: View, seat: int, score: int, viewer: int | None, first: int | None
) -> svg.Panel:
    player, names = view.players[seat], game.seat_names
    notes = []
    if seat == first:
        notes.append("first")
    if seat == view.inn_guest:
        notes.append("Inn")
    if player.allowance:
        notes.append(f"{player.allowance}R free")
    return svg.seat_panel(
        names,
        seat,
        132,
        *_stock(game, seat, player),
        at(288, 44, _workers(game, seat, player)),
        at(10, 86, _pile(game, seat, player)),
        *_ships(game, seat, player),
        score=score,
        note=" · ".join(notes),
        acting=seat == view.agenda.actor,
        viewer=viewer,
    )


def _stock(game: Game, seat: int, player: Player) -> list[str]:
    name, per_point = game.seat_names[seat], game.components.scoring.money_per_point
    heaps = []
    for index, (good, count) in enumerate(asdict(player.stock).items()):
        held = f"${count}. Every ${per_point} scores 1" if good == "money" else f"{count} {good}"
        heap = spot(
            f"stock-{seat}-{good}",
            f"{name} has {held}.",
            svg.halo(0, 0, 63, 34, 2),
            rect(0, 0, 63, 34, rx=6, fill="well"),
            at(16, 17, art.GOODS[good], scale=1.2),
            text(45, 17, count, 18, anchor="middle", bold=count > 0, fit=30),
        )
        heaps.append(at(10 + index * 69, 44, heap))
    return heaps


def _workers(game: Game, seat: int, player: Player) -> str:
    names, left = game.seat_names, _WORKERS - len(player.workers)
    pawn = svg.worker(0, 17, names, seat)
    return spot(
        f"workers-{seat}",
        f"{names[seat]} has {counted(left, 'worker')} to place.",
        svg.halo(0, 0, 62, 34, 2),
        *(
            at(17 + n * 28, 0, pawn if n < left else svg.group(pawn, opacity=0.15))
            for n in range(_WORKERS)
        ),
    )


def _pile(game: Game, seat: int, player: Player) -> str:
    parts = []
    for index, (kind, count) in enumerate(asdict(player.pile).items()):
        token = at(15 + index * 52, 19, art.token(kind), scale=0.7)
        parts.append(token if count else svg.group(token, opacity=0.35))
        parts.append(text(33 + index * 52, 19, count, 16, bold=count > 0, fit=17))
    owned = listed((SITE_NAMES[site] for site in player.buildings), "no building")
    tip = f"{game.seat_names[seat]} has kept {token_list(player.pile)}, and owns {owned}."
    return spot(f"pile-{seat}", tip, svg.halo(0, 2, 154, 34, 2), *parts)


def _ships(game: Game, seat: int, player: Player) -> list[str]:
    berths = []
    for index, (letter, ship) in enumerate(zip("ab", player.ships, strict=True)):
        where = {"home": "home", "docked": "docked", "at_sea": "at sea"}[ship.berth]
        berth = spot(
            f"berth-{seat}-{letter}",
            f"{game.seat_names[seat]}'s ship {letter.upper()}: {where},"
            f" with {token_list(ship.hold)} aboard.",
            svg.halo(0, 0, 88, 38, 2),
            rect(
                0,
                0,
                88,
                38,
                rx=6,
                fill={"home": "well", "docked": "plank", "at_sea": "sea"}[ship.berth],
            ),
            at(23, 20, art.ship(game.seat_names, seat, letter), scale=0.66),
            text(65, 11, letter.upper(), 12, anchor="middle", bold=True),
            text(65, 26, where, 12, anchor="middle"),
        )
        berths.append(at(168 + index * 94, 86, berth))
    return berths
