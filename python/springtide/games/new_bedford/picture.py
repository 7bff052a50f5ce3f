"""New Bedford in a terminal."""

from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import asdict
from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from springtide.engine.game import Game
from springtide.games.drawing import TerminalPicture
from springtide.games.new_bedford import components as c
from springtide.games.new_bedford.nouns import SITE_NAMES, Vessel, Whales
from springtide.games.new_bedford.view import ShipState, View

_SEAT_STYLES = ("bold red", "bold blue", "bold green", "bold yellow")


class NewBedfordPicture(TerminalPicture):
    def draw(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        return Group(
            _heading(game, view),
            _players(game, view, scores),
            _track(game, view),
            _ocean(game, view),
            _common_spaces(game, view),
            _buildings(game, view),
        )


def _seat(game: Game, seat: int, after: str = "") -> Text:
    return Text(game.seat_names[seat] + after, style=_SEAT_STYLES[seat])


def _tokens(tokens: Whales) -> str:
    return " ".join(f"{n}{kind[0].upper()}" for kind, n in asdict(tokens).items() if n) or "-"


def _goods(stock: Struct) -> str:
    held = {kind: n for kind, n in asdict(stock).items() if n}
    return "".join(f"${n}" if kind == "money" else f"{n}{kind[0]}" for kind, n in held.items())


def _heading(game: Game, view: View) -> Text:
    parts: c.Components = game.components
    stage = "Final returns" if view.final_returns else "Setup"
    if (first := game.facts(view).first_player) is not None:
        stage = f"Round {view.round} of {parts.game.rounds}, {game.seat_names[first]} first"
    scoring = parts.scoring
    reminder = (
        f"   Points: whales kept, {scoring.points_per_building} a building,"
        f" 1 for ${scoring.money_per_point}"
    )
    return Text.assemble((stage, "bold"), (reminder, "dim"))


def _ship(ship: ShipState) -> str:
    return ship.berth.replace("_", " ") if ship.hold == Whales() else f"has {_tokens(ship.hold)}"


def _players(game: Game, view: View, scores: list[int]) -> Table:
    table = Table("", box=None, pad_edge=False)
    for heading in ("Points", "Food", "Wood", "Brick", "$"):
        table.add_column(heading, justify="right")
    for heading in (" Whales kept", "Ship A", "Ship B"):
        table.add_column(heading)
    for seat, player in enumerate(view.players):
        free = f" (+{player.allowance}R free)" if player.allowance else ""
        table.add_row(
            Text("> " if seat == view.agenda.actor else "  ") + _seat(game, seat),
            *map(str, (scores[seat], *asdict(player.stock).values())),
            f" {_tokens(player.pile)}{free}",
            *map(_ship, player.ships),
        )
    return table


def _track(game: Game, view: View) -> Table:
    def queue(vessels: tuple[Vessel, ...]) -> Text:
        return Text("\n").join(_seat(game, one.seat, f" {one.ship.upper()}") for one in vessels)

    table = Table(box=box.SQUARE, padding=0, show_header=False)
    headings = ("Return", *(f"< {space}" for space in range(len(view.track))))
    for _ in headings:
        table.add_column(width=8, justify="center")
    table.add_row(*headings, style="bold")
    if view.returning or any(view.track):
        table.add_row(*map(queue, (view.returning, *view.track)))
    return table


def _ocean(game: Game, view: View) -> Text:
    faces = asdict(game.components.tokens)
    whales = "  ".join(
        f"{kind[0].upper()}={kind.title()} {face.points}pt/${face.lay}"
        for kind, face in faces.items()
        if isinstance(face, c.WhaleFace)
    )
    lot = "" if view.lot == Whales() else f"   On sale: {_tokens(view.lot)}"
    return Text.assemble(
        f"Display: {_tokens(view.display)}   Bag: {_tokens(view.bag)}{lot}\n",
        (f"{whales}  E=Empty Sea", "dim"),
    )


def _common_spaces(game: Game, view: View) -> Group:
    def workers(site: str) -> Text:
        players = enumerate(view.players)
        here = [_seat(game, seat) for seat, one in players for at in one.workers if at == site]
        return Text(" ").join(here)

    spaces = [
        Text.assemble(SITE_NAMES[site], " [", workers(site) or ("bonus", "dim"), "]")
        for site in asdict(game.components.spaces)
    ]
    return Group(Text("  ").join(spaces[:4]), Text("  ").join(spaces[4:]))


def _buildings(game: Game, view: View) -> Group:
    """Two to a line, so that a rival's last turn stays on the screen above the table."""
    owners: dict[str, int] = {
        site: seat for seat, player in enumerate(view.players) for site in player.buildings
    }
    used = {site for player in view.players for site in player.workers}

    def cells(site: str, tile: c.Building) -> tuple[str, Text, Text]:
        if site in owners:
            status = _seat(game, owners[site], "*" if site in used else "")
        else:
            retail_cost = tile.retail_cost if game.options.edition == "retail" else None
            status = Text(_goods(retail_cost or tile.cost))
        return SITE_NAMES[site], status, Text(_effect(site, tile), style="dim")

    tiles = asdict(game.components.buildings).items()
    entries = [cells(site, tile) for site, tile in tiles if tile.min_players <= game.players]
    half = (len(entries) + 1) // 2
    table = Table.grid(padding=(0, 1))
    for left, right in zip_longest(entries[:half], entries[half:], fillvalue=()):
        table.add_row(*left, "│", *right)
    key = ": cost (f=food w=wood b=brick) or owner (*=used this round), effect"
    return Group(Text.assemble(("Buildings", "bold"), (key, "dim")), table)


def _effect(site: str, tile: c.Building) -> str:
    match tile:
        case c.GainBuilding():
            return f"gain {_goods(tile.gain)}"
        case c.DryDock():
            return "dock and launch"
        case c.LumberMill():
            return f"sell wood at ${tile.price.wood}"
        case c.Tavern():
            return "${} an E, ${} two".format(*tile.payout)
        case c.Tryworks():
            return f"keep {tile.limit}R free"
        case c.Wharf():
            return f"launch, 1/{tile.food_divisor} food"
        case c.PayingBuilding() if site == "cooperage":
            return f"${tile.money}/whale aboard"
        case c.PayingBuilding():
            return f"own for ${tile.money}/round"
        case c.Courthouse():
            return f"build, {tile.discount} off"
        case c.Market():
            return "sell, firsts x2"
        case c.CountingBuilding():
            return f"+1pt per {tile.per}{'R' if site == 'counting_house' else ' owned'}"
        case c.PointsBuilding():
            return f"+{tile.points}pt"
    return "place both again" if site == "inn" else "ship 1 space out"
