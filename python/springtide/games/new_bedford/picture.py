"""New Bedford in a terminal."""

from msgspec.structs import asdict
from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from springtide.games.game import Game
from springtide.games.new_bedford import components as c
from springtide.games.new_bedford.narration import amounts, site_name
from springtide.games.new_bedford.nouns import Vessel, Whales
from springtide.games.new_bedford.view import ShipState, View

_SEAT_STYLES = ("bold red", "bold blue", "bold green", "bold yellow")


def picture(game: Game, view: View, scores: list[int]) -> RenderableType:
    return Group(
        _heading(game, view),
        _players(game, view, scores),
        _track(game, view),
        _ocean(game, view),
        _town(game, view),
    )


def _seat(game: Game, seat: int, after: str = "") -> Text:
    return Text(game.seat_names[seat] + after, style=_SEAT_STYLES[seat])


def _tokens(tokens: Whales) -> str:
    return " ".join(f"{n}{kind[0].upper()}" for kind, n in asdict(tokens).items() if n) or "-"


def _heading(game: Game, view: View) -> Text:
    parts: c.Components = game.components
    stage = "Final returns" if view.final_returns else "Setup"
    if view.round and not view.final_returns:
        first = game.seat_names[(view.round - 1) % game.players]
        stage = f"Round {view.round} of {parts.game.rounds}, {first} first"
    scoring = parts.scoring
    reminder = (
        f"   Points: whales kept, {scoring.points_per_building} a building,"
        f" 1 for ${scoring.money_per_point}"
    )
    return Text.assemble((stage, "bold"), (reminder, "dim"))


def _ship(ship: ShipState) -> str:
    return f"sea {_tokens(ship.hold)}" if ship.berth == "at_sea" else ship.berth


def _players(game: Game, view: View, scores: list[int]) -> Table:
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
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

    table = Table(box=box.SQUARE, padding=0)
    for heading in ("Return", *(f"< {space}" for space in range(len(view.track)))):
        table.add_column(heading, width=8, justify="center")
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
        (f"{whales}  E=Empty Sea\n", "dim"),
    )


def _town(game: Game, view: View) -> Group:
    def workers(site: str) -> Text:
        players = enumerate(view.players)
        here = [_seat(game, seat) for seat, one in players for at in one.workers if at == site]
        return Text(" ").join(here)

    spaces = [
        Text.assemble(site_name(site), " [", workers(site) or ("bonus", "dim"), "]")
        for site in asdict(game.components.spaces)
    ]
    owners: dict[str, int] = {
        site: seat for seat, player in enumerate(view.players) for site in player.buildings
    }
    table = Table(box=None, pad_edge=False, header_style="bold", collapse_padding=True)
    for heading in ("Building", "Owner or cost", "Effect"):
        table.add_column(heading)
    for site, tile in asdict(game.components.buildings).items():
        if tile.min_players > game.players:
            continue
        if site in owners:
            used = workers(site)
            status = _seat(game, owners[site]) + (Text(", used by ") + used if used else "")
        else:
            is_retail = game.options.edition == "retail" and tile.retail_cost is not None
            status = Text(
                amounts(tile.retail_cost if is_retail else tile.cost).replace(" and", ",")
            )
        table.add_row(site_name(site), status, Text(_effect(game, site, tile), style="dim"))
    return Group(Text("  ").join(spaces[:4]), Text("  ").join(spaces[4:]), "", table)


def _effect(game: Game, site: str, tile: c.Building) -> str:
    match tile:
        case c.GainBuilding():
            return amounts(tile.gain).replace(" and", ",")
        case c.DryDock():
            return "dock and launch at once"
        case c.LumberMill():
            return f"sell wood at ${tile.price.wood}"
        case c.Tavern():
            return "${} or ${} for 1 or 2 Empty Seas".format(*tile.payout)
        case c.Tryworks():
            when = "now" if game.options.edition == "retail" else "on return"
            return f"{tile.limit} Right Whales free {when}"
        case c.Wharf():
            return f"launch for 1/{tile.food_divisor} the food"
        case c.PayingBuilding() if site == "cooperage":
            return f"${tile.money} a whale on one ship"
        case c.PayingBuilding():
            return f"${tile.money} a round; its user takes it"
        case c.Courthouse():
            return f"build for {tile.discount} goods less"
        case c.Market():
            return "sell; first of each doubled"
        case c.CountingBuilding():
            things = "Right Whales" if site == "counting_house" else "buildings"
            return f"+1 point per {tile.per} {things}"
        case c.PointsBuilding():
            return f"+{tile.points} points"
    return "place both workers again" if site == "inn" else "move a ship one space out"
