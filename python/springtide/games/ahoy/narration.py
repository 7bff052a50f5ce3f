"""Ahoy's events in words."""

from collections.abc import Sequence
from typing import assert_never

from springtide.engine.game import Game
from springtide.engine.presentation import Heading, Narrator
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.ahoy import agenda as a
from springtide.games.ahoy import events as e
from springtide.games.ahoy.words import (
    CORNER_NAMES,
    REWARDS,
    card_name,
    figure_name,
    slot_name,
    title,
    titles,
)
from springtide.games.wording import counted, listed

_WAYS = {
    "step": "moves to",
    "jump": "jumps to",
    "current": "is carried to",
    "wrap": "wraps round to",
    "shove": "is shoved to",
    "surge": "surges to",
}
_INCOMES = {"treasure": "in Treasure", "crew": "from it", "reward": "from the bank"}
_SPOILS = {
    "plunder": "damage and gold",
    "heavy_damage": "double damage",
    "remove_comrade": "damage, and to remove a Comrade",
    "place_comrade": "damage, and to place a Comrade",
    "escape": "damage and a move",
    "reward": "damage and a reward",
}


def _die(rolled: int, value: int, gold: int) -> str:
    return f"a {value}" + (f" (a {rolled}, turned for {gold} gold)" if gold else "")


def _comrades(count: int) -> str:
    return counted(count, "Comrade")


def _first_capital(text: str) -> str:
    return text[0].upper() + text[1:]


class AhoyNarrator(Narrator):
    def narrate(self, game: Game, event: e.AnyEvent) -> str | None:
        return narrate(game.seat_names, event)

    def stage_ended(self, event: Event) -> str | None:
        return f"Round {event.round}" if isinstance(event, e.RoundEnded) else None

    def outcome(self, state: State) -> str:
        scores, returns = state.scores(), state.returns()
        if state.game.options.is_teams and all(returns):
            return "The teams are level on Fame and on gold, and share the win."
        is_tie_broken = scores.count(max(scores)) > sum(share > 0 for share in returns)
        return super().outcome(state) + " The tie on Fame goes to most gold." * is_tie_broken


def narrate(names: Sequence[str], event: e.AnyEvent) -> str | None:
    match event:
        case e.RoundBegan(number):
            return Heading(f"Round {number}")
        case e.TurnBegan(seat):
            return f"{names[seat]}'s turn."
        case e.RegionScored(region, side, blue, yellow, fame):
            score = f"{max(blue, yellow)} to {min(blue, yellow)}"
            return f"{side.title()} controls region {region}, {score}: {fame} Fame."
        case e.PledgesScored(seat, blue, yellow, fame):
            sides = f"{titles(blue)} to Blue, and {titles(yellow)} to Yellow"
            return f"{names[seat]} pledged {sides}: {fame} Fame."
        case e.TileDrawn(tile):
            return f"  A {tile.partition('_')[0]} tile is drawn."
        case e.TileLaid(tile, island=island):
            suit, corner = tile.partition("_")[0], CORNER_NAMES[island]
            return f"  The {suit} tile is laid, with its Island to the {corner}."
        case e.WealthRaised(seat, region, wealth):
            return f"  {names[seat]} raises the wealth of region {region} to {wealth}."
        case e.DieRolled(seat, value):
            return f"  {names[seat]} rolls a {value}."
        case e.RangeRolled(_, value):
            return f"  The Range is {value}."
        case e.DiePlaced(seat, slot, rolled, value, gold):
            return f"  {names[seat]} puts {_die(rolled, value, gold)} on {slot_name(slot)}."
        case e.DieSpent(seat, card, rolled, value, gold):
            return f"  {names[seat]} pays for {card_name(card)} with {_die(rolled, value, gold)}."
        case e.DieSetAside(seat, value):
            return f"  {names[seat]} cannot place a die, and sets a {value} aside."
        case e.DieLifted(seat, place, value) | e.CostDieLifted(seat, place, value):
            return f"  In the Harbor, {names[seat]} lifts the {value} from {slot_name(place)}."
        case e.CannonsLoaded(seat, _, rolled, value, gold):
            return f"  {names[seat]} loads Cannons with {_die(rolled, value, gold)}."
        case e.CannonsRaised(seat, _, value):
            return f"  {names[seat]}'s Cannons die goes up to {value}."
        case e.GoldGained(seat, gold, source):
            return f"  {names[seat]} gains {gold} gold {_INCOMES[source]}."
        case e.TreasureTrawled(seat, space, gold):
            return f"  {names[seat]} trawls {gold} gold on {space}."
        case e.GoldPaid(seat, gold):
            return f"  {names[seat]} pays {gold} gold."
        case e.GoldGiven(seat, to, gold):
            return f"  {names[seat]} gives {names[to]} {gold} gold."
        case e.GoldPlundered(seat, loser, gold):
            return f"  {names[seat]} takes {gold} gold from {names[loser]}."
        case e.FigurePlaced(_, figure, space):
            return f"  {_first_capital(figure_name(figure))} is placed on {space}."
        case e.FigureMoved(_, figure, space, way):
            return f"  {_first_capital(figure_name(figure))} {_WAYS[way]} {space}."
        case e.FigureRemoved(_, figure):
            return f"  {_first_capital(figure_name(figure))} is removed."
        case e.PatrolJoinedPod(_, figure, corner):
            where = f"the {CORNER_NAMES[corner]} space of the Pod tile"
            return f"  {_first_capital(figure_name(figure))} goes on {where}."
        case e.PatrolLeftPod(_, figure, space):
            return f"  The Whale Pod drops {figure_name(figure)} on {space}."
        case e.PodMoved(_, region):
            return f"  The Whale Pod goes to region {region}."
        case e.SlotDamaged(seat, slot):
            return f"  {names[seat]} takes damage on {slot_name(slot)}."
        case e.SlotRepaired(seat, slot):
            return f"  {names[seat]} repairs {slot_name(slot)}."
        case e.BattleBegan(_, figure, _, defender, space):
            return f"  Battle on {space}: {figure_name(figure)} attacks {figure_name(defender)}."
        case e.BattleCalledOff(seat):
            return f"  {names[seat]} calls the battle off."
        case e.CannonsFired(seat, _, value, bonus):
            return f"  {names[seat]} fires for +{bonus}, which leaves a {value} on Cannons."
        case e.BattleDieRolled(seat, value):
            return f"  {names[seat]} rolls a {value} in battle."
        case e.BattleWon(seat, _, total, loser, against):
            return f"  {names[seat]} beats {names[loser]}, {total} to {against}."
        case e.VictoryClaimed(seat, spoils):
            return f"  {names[seat]} chooses {_SPOILS[spoils]}."
        case e.CardDealt(card):
            return f"  {card_name(card)} joins the Market."
        case e.MarketBoxed(seat, cards):
            return f"  {names[seat]} boxes the Market: {titles(cards)}."
        case e.CrewRecruited(seat, card, gold):
            return (
                f"  {names[seat]} recruits {card_name(card)}{f' for {gold} gold' if gold else ''}."
            )
        case e.CrewUsed(seat, card):
            return f"  {names[seat]} uses {card_name(card)}."
        case e.CardBoxed(seat, card):
            return f"  {names[seat]}'s {card_name(card)} is boxed."
        case e.CardStolen(seat, owner, card, as_cargo):
            role = "Cargo" if as_cargo else "Crew"
            return f"  {names[seat]} takes {card_name(card)} from {names[owner]}, as {role}."
        case e.ComradesGained(seat, count):
            return f"  {names[seat]} gains {_comrades(count)}."
        case e.ComradesPlaced(seat, region, count):
            return f"  {names[seat]} places {_comrades(count)} in region {region}."
        case e.ComradesRemoved(seat, region, count):
            return f"  {names[seat]} loses {_comrades(count)} from region {region}."
        case e.ComradeMoved(seat, origin, region):
            return f"  A {names[seat]} Comrade moves from region {origin} to region {region}."
        case e.ComradesLaunched(_, figure, region, count):
            sender = _first_capital(figure_name(figure))
            return f"  {sender} sends {_comrades(count)} to region {region}."
        case e.LauncherLoaded(_, figure, count):
            return f"  {_first_capital(figure_name(figure))} is loaded with {_comrades(count)}."
        case e.LauncherReinforced(_, figure, count):
            return f"  {_first_capital(figure_name(figure))} gets {_comrades(count)} from supply."
        case e.LauncherUnloaded(_, figure, count):
            return f"  {_first_capital(figure_name(figure))} loses {_comrades(count)}."
        case e.PlanDrawn(seat, plan):
            return f"  {names[seat]} draws {title(plan) if plan else 'a plan'}."
        case e.PlanPlayed(seat, plan):
            return f"  {names[seat]} plays {title(plan)}."
        case e.CargoSmuggled(seat, card):
            return f"  {names[seat]} smuggles {card_name(card)}."
        case e.CargoDelivered(seat, card, region, fame):
            return f"  {names[seat]} delivers {card_name(card)} in region {region}: {fame} Fame."
        case e.CargoPledged(seat, card, pledge):
            target = f"to {pledge.title()}" if pledge else "in secret"
            return f"  {names[seat]} pledges {card_name(card)} {target}."
        case e.MarkerMoved(seat, heading):
            return f"  {names[seat]}'s reward marker moves {heading}."
        case e.RewardTaken(seat, reward, fame):
            gain = f" ({fame} Fame)" if fame and not reward.startswith("fame") else ""
            return f"  {names[seat]} takes the reward: {REWARDS[reward]}{gain}."
        case e.BonusMoveBegan(seat):
            return f"  {names[seat]} makes a bonus move."
        case e.ExchangeProposed(seat, cards, gives, asks):
            terms = [f"{titles(cards)} changing hands"] if cards else []
            terms += [f"giving {gives} gold"] * (gives > 0) + [f"asking {asks} gold"] * (asks > 0)
            return f"  {names[seat]} proposes an exchange: {listed(terms)}."
        case e.ExchangeAnswered(seat, accepted):
            return f"  {names[seat]} {'accepts' if accepted else 'declines'}."
        case e.CrewPassed(seat, to, card):
            return f"  {names[seat]} passes {card_name(card)} to {names[to]}."
        case e.RoundEnded() | e.FlagshipAnchored() | a.Awaiting():
            return None
        case _:
            assert_never(event)
