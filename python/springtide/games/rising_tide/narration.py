"""Rising Tide's events in words."""

from collections.abc import Sequence
from typing import assert_never

from springtide.engine.game import Game
from springtide.engine.presentation import Heading, Narrator, Plan
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.rising_tide import agenda
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.names import between, printed
from springtide.games.rising_tide.nouns import OBJECTIVE_COLOURS, Ending, Travel
from springtide.games.rising_tide.plans import plan
from springtide.games.wording import counted, listed

ENDINGS: dict[Ending, str] = {
    "structures_built": "All four structures stand: the players win.",
    "objectives_met": "All four objectives hold: the players win.",
    "out_of_water": "No water cube is left to place: the players lose.",
    "out_of_cards": "The player deck has run out: the players lose.",
    "population_lost": "Too much population is lost: the players lose.",
}

_TRAVEL: dict[Travel, str] = {
    "drive": "drives to",
    "sail": "sails to",
    "charter": "charters a boat to",
    "return_to_port": "returns to the port in",
    "port_master": "takes the ferry to",
    "director": "is sent by the Director to",
    "event": "is called to",
}


class RisingTideNarrator(Narrator):
    def narrate(self, game: Game, event: e.AnyEvent) -> str | None:
        return narrate(game.seat_names, event)

    def stage_ended(self, event: Event) -> str | None:
        return printed(event.structure) if isinstance(event, e.StructureBuilt) else None

    def planner(self, event: Event) -> int | None:
        return event.seat if isinstance(event, e.TurnBegan) else None

    def plan(self, before: State, events: Sequence[Event], after: State) -> Plan | None:
        return plan(before, events, after)

    def in_hand(self, margin: float) -> str | None:
        if margin < 0:
            return f"{-margin:.1f} cards and turns short"
        return f"{margin:.1f} cubes and cards to spare"

    def outcome(self, state: State) -> str:
        return ENDINGS[state.view().ending]


def narrate(names: Sequence[str], event: e.AnyEvent) -> str | None:
    match event:
        case e.RoleDealt(seat, role):
            return f"{names[seat]} is the {printed(role)}."
        case e.ObjectiveDrawn(objective):
            return f"The {OBJECTIVE_COLOURS[objective]} objective: {printed(objective)}."
        case e.CardDealt(seat, card):
            return f"{names[seat]} is dealt {printed(card)}."
        case e.DeckStacked(piles):
            sizes = listed(str(pile.cards) for pile in reversed(piles))
            return f"The player deck is stacked in piles of {sizes}, with a storm in each."
        case e.FirstPlayerChosen(seat):
            return f"{names[seat]} will go first."
        case e.CoastBreached():
            return "Watersnood: the Noordzee breaks into the delta."
        case e.TurnBegan(seat, turn):
            return Heading(f"Turn {turn}: {names[seat]}")
        case e.PawnMoved(seat, _, region, by):
            return f"{names[seat]} {_TRAVEL[by]} {printed(region)}."
        case e.WaterPumped(seat, region):
            return f"{names[seat]} pumps a cube from {printed(region)}."
        case e.DikeBuilt(seat, border, source):
            moved = f", with the one from {between(source)}" if source else ""
            return f"{names[seat]} builds a dike {between(border)}{moved}."
        case e.PieceBuilt(seat, piece, region, origin):
            moved = f", with the one from {printed(origin)}" if origin else ""
            return f"{names[seat]} builds a {printed(piece)} in {printed(region)}{moved}."
        case e.StructureBuilt(seat, structure):
            return f"{names[seat]} builds the structure {printed(structure)}!"
        case e.ZuiderzeeClosed(cubes):
            drained = f", and loses {counted(cubes, 'cube')}" if cubes else ""
            return f"  The Zuiderzee is now a low region{drained}."
        case e.PopulationAdded(seat, region):
            return f"{names[seat]} adds a population cube to {printed(region)}."
        case e.ActionsForgone(seat, count):
            return f"{names[seat]} leaves {counted(count, 'action')} unused."
        case e.StationPumped(station, region):
            where = "" if region == station else f" from {printed(region)}"
            return f"The station in {printed(station)} pumps a cube{where}."
        case e.CardDrawn(seat, card):
            return f"{names[seat]} draws {'a storm' if card == 'storm' else printed(card)}."
        case e.CardDiscarded(seat, card):
            return f"{names[seat]} discards {printed(card)}."
        case e.CardGiven(seat, receiver, region):
            return f"{names[seat]} hands {printed(region)} to {names[receiver]}."
        case e.CardReclaimed(seat, region):
            return f"{names[seat]} reclaims {printed(region)} from the discard pile."
        case e.StormBegan(number, level):
            return f"Storm {number} breaks. The sea level is {level}."
        case e.SeaRose(sea, cubes):
            return f"  The {printed(sea)} rises by {counted(cubes, 'cube')}."
        case e.BreachDrawn(region):
            return f"Major breach in {printed(region)}."
        case e.FailuresReshuffled():
            return "The failure cards drawn so far are shuffled back on top."
        case e.FailureDrawn(region):
            return f"Dikes fail in {printed(region)}."
        case e.DikeBroke(border):
            return f"  A dike breaks {between(border)}."
        case e.WaterSeeped(region):
            return f"  {printed(region)} has no dike left, and gains a cube."
        case e.RegionFlooded(region, chain):
            return f"  {printed(region)} floods{' in its turn' if chain else ''}!"
        case e.FloodSpilled(upstream, region):
            return f"    A cube spills from {printed(upstream)} into {printed(region)}."
        case e.WaterFlowed(upstream, region, cubes):
            amount = counted(cubes, "cube")
            return f"Water flows from {printed(upstream)} into {printed(region)}: {amount}."
        case e.PopulationLost(region, count):
            return f"  {printed(region)} loses {counted(count, 'population cube')}."
        case e.CardPlayed(seat, played):
            return f"{names[seat]} plays {printed(played)}."
        case e.SandbagsLaid():
            return "  No dikes will fail this turn."
        case e.ActionsGranted(seat, count):
            return f"  {names[seat]} has {counted(count, 'more action')}."
        case e.WaterDrained(region):
            return f"  A cube is drained from {printed(region)}."
        case e.WaterShifted(upstream, region):
            return f"  A cube is shifted from {printed(upstream)} to {printed(region)}."
        case e.CardsSwapped(seat, card, partner, partner_card):
            taken = f"{names[partner]}'s {printed(partner_card)}"
            return f"  {names[seat]} swaps {printed(card)} for {taken}."
        case e.CardRevealed(card):
            return f"  Revealed: {printed(card)}."
        case e.StormsDelayed(count):
            return f"  That puts {counted(count, 'storm')} under the other revealed cards."
        case e.RegionShielded(region):
            return f"  No water will flow into {printed(region)} this turn."
        case e.GameEnded(ending):
            return ENDINGS[ending]
        case agenda.Awaiting():
            return None
    assert_never(event)
