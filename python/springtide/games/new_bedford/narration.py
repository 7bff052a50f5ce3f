"""New Bedford's events and decisions in words."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import asdict

from springtide.engine.title import Heading
from springtide.games.new_bedford import agenda
from springtide.games.new_bedford import events as e
from springtide.games.new_bedford.nouns import Whales
from springtide.games.new_bedford.view import View
from springtide.games.wording import counted, listed

TOKEN_NAMES = {
    "right": "Right Whale",
    "bowhead": "Bowhead Whale",
    "sperm": "Sperm Whale",
    "empty_sea": "Empty Sea",
}


def site_name(site: str) -> str:
    return "Seamen's Bethel" if site == "seamens_bethel" else site.replace("_", " ").title()


def amounts(stock: Struct) -> str:
    held = {kind: count for kind, count in asdict(stock).items() if count}
    return listed(f"${n}" if kind == "money" else f"{n} {kind}" for kind, n in held.items())


def token_list(tokens: Whales) -> str:
    return listed(counted(n, TOKEN_NAMES[kind]) for kind, n in asdict(tokens).items() if n)


def narrate(names: Sequence[str], event: e.AnyEvent) -> str | None:
    match event:
        case e.MixTaken(seat, gain):
            return f"{names[seat]} starts with {amounts(gain)}."
        case e.RoundBegan(number):
            return Heading(f"Round {number}")
        case e.GoodsPurchased(seat, good, count, money):
            return f"{names[seat]} buys {count} {good} for ${money}."
        case e.WorkerPlaced(seat, site, bonus):
            return (
                f"{names[seat]} goes to the {site_name(site)}{', with its bonus' if bonus else ''}."
            )
        case e.FeePaid(seat, owner, money):
            return f"  {names[seat]} pays {names[owner]} a fee of ${money}."
        case e.StockGained(seat, gain):
            return f"  {names[seat]} gains {amounts(gain)}."
        case e.GoodsSold(seat, good, count, money):
            return f"  {names[seat]} sells {count} {good} for ${money}."
        case e.BuildingBuilt(seat, building, cost):
            return f"  {names[seat]} builds the {site_name(building)} for {amounts(cost)}."
        case e.PostOfficeTaken(seat, owner):
            return f"  {names[seat]} takes the Post Office from {names[owner]}."
        case e.ShipPrepared(seat, ship, wood):
            return f"  {names[seat]} docks ship {ship.upper()} for {wood} wood."
        case e.ShipLaunched(seat, ship, space, food):
            return f"  {names[seat]} launches ship {ship.upper()} to space {space} for {food} food."
        case e.ShipGuided(seat, ship, space):
            return f"  {names[seat]} moves ship {ship.upper()} out to the front of space {space}."
        case e.EmptySeaRemoved(seat, count, money):
            return f"  {names[seat]} removes {counted(count, 'Empty Sea')} for ${money}."
        case e.AllowanceGranted(seat, count):
            return f"  {names[seat]} may keep {counted(count, 'Right Whale')} free this round."
        case e.WhalesTriedOut(seat, ship, count):
            whales = counted(count, "Right Whale")
            return f"  {names[seat]} keeps {whales} from ship {ship.upper()}, free."
        case e.WorkersLifted(seat):
            return f"{names[seat]} used the Inn, and lifts both workers to place them again."
        case e.ShipsMoved():
            return "The ships move one space toward Return."
        case e.WhalesLanded():
            return _landing(names, event)
        case e.WhaleBought(seat, whale, money):
            return f"  {names[seat]} buys a {TOKEN_NAMES[whale]} for ${money}."
        case e.LotPassed(seat):
            return f"  {names[seat]} passes."
        case e.ShipCameHome(seat, ship, unsold):
            left = "" if unsold == Whales() else f"; nobody bought {token_list(unsold)}"
            return f"{names[seat]}'s ship {ship.upper()} is home{left}."
        case e.TokenDrawn(token):
            return f"Drawn from the bag: {TOKEN_NAMES[token]}."
        case e.WhaleTaken(seat, ship, whale):
            return f"{names[seat]}'s ship {ship.upper()} takes a {TOKEN_NAMES[whale]}."
        case e.PickDeclined(seat, ship):
            return f"{names[seat]}'s ship {ship.upper()} takes nothing."
        case e.IncomePaid(seat, money):
            return f"The Post Office pays {names[seat]} ${money}."
        case e.FinalReturnsBegan():
            return Heading("Final returns")
        case e.AllowanceLapsed() | e.DisplayReturned() | e.RoundEnded() | agenda.Awaiting():
            return None
        case _:
            assert_never(event)


def _landing(names: Sequence[str], landed: e.WhalesLanded) -> str:
    deals = []
    if landed.kept != Whales():
        free = f" ({landed.free} free)" if landed.free else ""
        deals.append(f"keeps {token_list(landed.kept)} for ${landed.lays}{free}")
    if landed.sold != Whales():
        deals.append(f"sells {token_list(landed.sold)} for ${landed.proceeds}")
    return f"{names[landed.seat]} unloads ship {landed.ship.upper()}: {'; '.join(deals)}."


def question(view: View) -> str:
    match step := view.agenda.step:
        case agenda.StartingMix():
            return "choose what to start with"
        case agenda.Placement():
            is_inn_step = view.agenda.turn >= 2 * len(view.players)
            return "place a worker again (the Inn)" if is_inn_step else "place a worker"
        case agenda.WarehouseBonus():
            return "choose the Warehouse's bonus good"
        case agenda.Building():
            return "choose what to build; every building scores at the end"
        case agenda.Discount():
            return f"choose what to save on the {site_name(step.building)}"
        case agenda.Launch():
            return "choose how far to sail; the farthest ship picks its whale first"
        case agenda.Sale():
            return f"choose how much {step.good} to sell"
        case agenda.Lighthouse():
            return "choose the ship to move out"
        case agenda.Tavern():
            return "choose how many Empty Seas to remove"
        case agenda.Tryworks():
            return "choose the Right Whales to keep now"
        case agenda.Keep():
            return f"choose how many {TOKEN_NAMES[step.whale]}s to keep; rivals may buy the rest"
        case agenda.Lot():
            return "buy a whale from the lot, or pass"
        case agenda.Pick():
            return "take a whale from the display"
        case agenda.Draw():
            return "draw a token from the bag"
        case agenda.Over():
            return "the game is over"
        case _:
            assert_never(step)
