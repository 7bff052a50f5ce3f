"""New Bedford's events in words."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.presentation import Heading, Narrator
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.new_bedford import agenda
from springtide.games.new_bedford import events as e
from springtide.games.new_bedford.nouns import SITE_NAMES, TOKEN_NAMES, Whales
from springtide.games.wording import counted, listed


def amounts(stock: Struct) -> str:
    held = {kind: count for kind, count in asdict(stock).items() if count}
    return listed(f"${n}" if kind == "money" else f"{n} {kind}" for kind, n in held.items())


def token_list(tokens: Whales) -> str:
    return listed(counted(n, TOKEN_NAMES[kind]) for kind, n in asdict(tokens).items() if n)


class NewBedfordNarrator(Narrator):
    def narrate(self, game: Game, event: e.AnyEvent) -> str | None:
        return narrate(game.seat_names, event)

    def outcome(self, state: State) -> str:
        scores = state.scores()
        is_tie_broken = scores.count(max(scores)) > sum(share > 0 for share in state.returns())
        tie = " The tie on points goes to most whales, then most money." if is_tie_broken else ""
        return super().outcome(state) + tie

    def stage_ended(self, event: Event) -> str | None:
        return f"Round {event.round}" if isinstance(event, e.RoundEnded) else None


def narrate(names: Sequence[str], event: e.AnyEvent) -> str | None:
    match event:
        case e.MixTaken(seat, gain):
            return f"{names[seat]} starts with {amounts(gain)}."
        case e.RoundBegan(number):
            return Heading(f"Round {number}")
        case e.GoodsPurchased(seat, good, count, money):
            return f"{names[seat]} buys {count} {good} for ${money}."
        case e.WorkerPlaced(seat, site, bonus):
            extra = ", with its bonus" if bonus else ""
            return f"{names[seat]} goes to the {SITE_NAMES[site]}{extra}."
        case e.FeePaid(seat, owner, money):
            return f"  {names[seat]} pays {names[owner]} a fee of ${money}."
        case e.StockGained(seat, gain):
            return f"  {names[seat]} gains {amounts(gain)}."
        case e.GoodsSold(seat, good, count, money):
            return f"  {names[seat]} sells {count} {good} for ${money}."
        case e.BuildingBuilt(seat, building, cost):
            return f"  {names[seat]} builds the {SITE_NAMES[building]} for {amounts(cost)}."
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
