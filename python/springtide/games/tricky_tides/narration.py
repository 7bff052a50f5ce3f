"""Tricky Tides' events in words."""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.presentation import Heading, Narrator
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.tricky_tides import agenda
from springtide.games.tricky_tides import events as e
from springtide.games.tricky_tides.components import Components
from springtide.games.tricky_tides.nouns import SUITS, Sighting
from springtide.games.wording import counted, listed


def amounts(cubes: Struct) -> str:
    return listed(f"{count} {good}" for good, count in asdict(cubes).items() if count)


def card_name(card: str) -> str:
    """`dragon 7`."""
    return f"{SUITS[card[0]]} {card[1]}"


def bonuses(parts: Components, sighting: Sighting) -> str:
    """`octopus +3, dragon +2, shark +1, whale +0`."""
    points = asdict(getattr(parts.sightings, sighting))
    return ", ".join(f"{monster} +{bonus}" for monster, bonus in points.items())


class TrickyTidesNarrator(Narrator):
    def narrate(self, game: Game, event: e.AnyEvent) -> str | None:
        return narrate(game.seat_names, game.components, event)

    def stage_ended(self, event: Event) -> str | None:
        return f"Round {event.round}" if isinstance(event, e.RoundEnded) else None

    def outcome(self, state: State) -> str:
        scores = state.scores()
        is_tie_broken = scores.count(max(scores)) > sum(share > 0 for share in state.returns())
        tie = " The tie on points goes to most orders, then most cubes." if is_tie_broken else ""
        return super().outcome(state) + tie


def narrate(names: Sequence[str], parts: Components, event: e.AnyEvent) -> str | None:
    match event:
        case e.SightingDealt(seat, sighting):
            card = f"sighting {sighting}: {bonuses(parts, sighting)}" if sighting else "a sighting"
            return f"{names[seat]} is dealt {card}."
        case e.StartingCubeDrawn(seat, good):
            return f"{names[seat]} starts with 1 {good}."
        case e.IslandLaid(space, island, open_sea):
            return f"  {space} is {'open sea' if open_sea else parts.island(island).name}."
        case e.PortChosen(seat, space):
            return f"{names[seat]} starts on {space}."
        case e.MonsterPlaced(monster, space):
            return f"  The {monster} lurks on {space}."
        case e.EventRevealed(card):
            return f"The event is {parts.event(card).name}. {parts.event(card).text}"
        case e.OrderPosted(space, order):
            face = parts.order(order)
            pay = counted(face.value, "point")
            return f"  {space} orders {amounts(face.needs)} for {pay} ({face.monster})."
        case e.IslandStocked(space, good):
            return f"  {space} gets 1 {good}."
        case e.RoundBegan(number):
            return Heading(f"Round {number}")
        case e.CardDealt(seat, dealt):
            return f"  {names[seat]} is dealt {card_name(dealt)}." if dealt else None
        case e.TrickBegan(number):
            return Heading(f"Trick {number}")
        case e.CardPlayed(seat, played, void):
            lack = f", having no {void}" if void else ""
            return f"{names[seat]} plays {card_name(played)}{lack}."
        case e.TrickWon(seat, sailing_order):
            ships = ", ".join(names[sailor] for sailor in sailing_order)
            return f"{names[seat]} wins the trick. Sailing order: {ships}."
        case e.MonsterActivated(seat, monster):
            return f"{names[seat]} wakes the {monster}."
        case e.MonsterMoved(monster, space):
            return f"  The {monster} moves to {space}."
        case e.SharkStole(seat, space, good):
            return f"  The shark takes 1 {good} from {space} for {names[seat]}."
        case e.OctopusCarried(source, target, good):
            return f"  The octopus carries 1 {good} from {source} to {target}."
        case e.DragonTransformed(space, old, new, count):
            return f"  The dragon turns {count} {old} on {space} into {new}."
        case e.WhaleDrew(good):
            return f"  The whale draws 1 {good}."
        case e.WhaleAimed(heading):
            return f"  The whale spouts to the {heading}."
        case e.WhaleSpouted(good, landing):
            return f"  1 {good} falls {f'on {landing}' if landing else 'back into the bag'}."
        case e.ShipSailed(seat, space):
            return f"{names[seat]} sails to {space}."
        case e.ShipStayed(seat):
            return f"{names[seat]} stays."
        case e.AnchorSpent(seat):
            return f"{names[seat]} spends an anchor to stay."
        case e.FlotsamFound(seat, good):
            return f"  {names[seat]} finds 1 {good} adrift."
        case e.ShipRobbed(seat, victim, good):
            return f"  {names[seat]} robs {names[victim]} of 1 {good}."
        case e.CubeSwapped(seat, _, given, taken):
            return f"  {names[seat]} swaps 1 {given} for 1 {taken}."
        case e.OfferDeclined(seat, card):
            return f"  {names[seat]} makes no use of {parts.event(card).name}."
        case e.GoodsLoaded(seat, _, good, count):
            return f"  {names[seat]} picks up {count} {good}."
        case e.CubeDumped(seat, good, landing):
            return f"  {names[seat]} dumps 1 {good} {f'on {landing}' if landing else 'at sea'}."
        case e.OrderDelivered(seat, _, order, payment, points):
            pay = f"{counted(points, 'point')} ({parts.order(order).monster})"
            return f"  {names[seat]} delivers {amounts(payment)} for {pay}."
        case e.ActionPassed(seat):
            return f"  {names[seat]} passes."
        case e.RoundEnded(number):
            return f"Round {number} ends."
        case e.PlayerScored(seat, shown, orders, bonus, bundles):
            return (
                f"{names[seat]} scores {orders + bonus + bundles}: {orders} for orders,"
                f" {bonus} for sighting {shown} and {bundles} for cubes."
            )
        case agenda.Awaiting():
            return None
        case _:
            assert_never(event)
