"""A turn's plan in one sentence: where the pawn goes, and what for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from springtide.engine.game import Game
from springtide.engine.presentation import Plan
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.agenda import Action, Awaiting, Window
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import COLOURED, COLOURS, STRUCTURES
from springtide.games.rising_tide.view import View
from springtide.games.wording import counted, listed

_DEEDS = (
    e.CardPlayed,
    e.CardGiven,
    e.CardReclaimed,
    e.PawnMoved,
    e.WaterPumped,
    e.DikeBuilt,
    e.PieceBuilt,
    e.PopulationAdded,
    e.StructureBuilt,
)


class Deed(NamedTuple):
    verb: str
    rest: str


@dataclass
class Stop:
    """A region, and what is done while the pawn stands there."""

    region: str
    is_start: bool
    events: list[Event] = field(default_factory=list)


def plan(before: State, events: Sequence[Event], after: State) -> Plan | None:
    """The events lead from one state to the other. The plan's course is where the pawn stops."""
    game, view = after.game, after.view()
    clauses, stops = [], _stops(before.view(), events, view)
    for stop in stops:
        deeds = list(_shortened(_deeds(game.seat_names, view.active, stop)))
        if stop.is_start:
            clauses += [listed(f"{_does(verb)} {rest}" for verb, rest in deeds)] if deeds else []
            continue
        aim = f"to {listed(map(' '.join, deeds))}" if deeds else _next_aim(game, view, stop.region)
        clauses.append(f"heads for {printed(stop.region)}{aim and ', '}{aim}")
    if not clauses:
        return None
    ending = ", which wins the game" if after.is_over and after.returns()[0] else ""
    sentence = f"{game.seat_names[view.active]} {', then '.join(clauses)}{ending}."
    return Plan(sentence, frozenset(stop.region for stop in stops))


def _does(verb: str) -> str:
    return "has" if verb == "have" else f"{verb}s"


def _shortened(deeds: Iterable[Deed]) -> Iterator[Deed]:
    """Each region has two cards, so a deed may come twice. Things built in a row share a verb."""
    times = Counter(deeds)
    for verb, alike in groupby(times, key=lambda deed: deed.verb):
        rests = [f"{deed.rest} twice" if times[deed] == 2 else deed.rest for deed in alike]
        yield from (Deed(verb, rest) for rest in ([listed(rests)] if verb == "build" else rests))


def _stops(before: View, events: Sequence[Event], view: View) -> list[Stop]:
    """The start, each region where something is done, and the end."""
    stops = [Stop(before.players[view.active].region, True)]
    # What an event card or a structure does goes without saying, up to the next menu or window.
    is_effect = not isinstance(before.agenda.step, Action | Window)
    for event in events:
        if isinstance(event, Awaiting):
            is_effect &= not isinstance(event.step, Action | Window)
        if isinstance(event, e.PawnMoved) and event.seat == view.active:
            if not (stops[-1].events or stops[-1].is_start):
                stops.pop()
            stops.append(Stop(event.region, False))
        elif isinstance(event, _DEEDS) and not is_effect:
            stops[-1].events.append(event)
        is_effect |= isinstance(event, e.CardPlayed | e.StructureBuilt)
    return stops


def _deeds(names: Sequence[str], active: int, stop: Stop) -> Iterator[Deed]:
    """Repeated work is counted, and comes last, so that its order makes no difference."""
    pumped, dikes, people = Counter[str](), 0, 0

    def card(region: str) -> str:
        is_named = region == stop.region and not stop.is_start
        return "its card" if is_named else f"the {printed(region)} card"

    for event in stop.events:
        match event:
            case e.CardPlayed(seat, played) if seat == active:
                yield Deed("play", printed(played))
            case e.CardPlayed(seat, played):
                yield Deed("have", f"{names[seat]} play {printed(played)}")
            case e.CardGiven(seat, receiver, region) if seat == active:
                yield Deed("give", f"{names[receiver]} {card(region)}")
            case e.CardGiven(seat, _, region):
                yield Deed("take", f"{card(region)} from {names[seat]}")
            case e.CardReclaimed(_, region):
                yield Deed("reclaim", card(region))
            case e.PawnMoved(seat, _, region):
                yield Deed("send", f"{names[seat]} to {printed(region)}")
            case e.PieceBuilt(_, piece):
                yield Deed("build", f"a {printed(piece)}")
            case e.StructureBuilt(_, structure):
                yield Deed("build", f"the {printed(structure)}")
            case e.WaterPumped(_, region):
                pumped[region] += 1
            case e.DikeBuilt():
                dikes += 1
            case e.PopulationAdded():
                people += 1
    if pumped:
        is_named = list(pumped) == [stop.region] and not stop.is_start
        source = "" if is_named else f" from {listed(map(printed, sorted(pumped)))}"
        yield Deed("pump", f"{counted(pumped.total(), 'cube')}{source}")
    if dikes:
        yield Deed("build", counted(dikes, "dike"))
    if people:
        yield Deed("add", counted(people, "population cube"))


def _next_aim(game: Game, view: View, region: str) -> str:
    """What the last stop offers a later turn, as far as the table shows it."""
    parts, names = game.components, game.seat_names
    wanted = {
        colour: structure
        for colour, structure in zip(COLOURS, STRUCTURES, strict=True)
        if structure not in view.structures
        and (not view.objectives or f"build_{structure}" in view.objectives)
    }

    def held(seat: int, colour: str) -> int:
        return sum(parts.card(one).colour == colour for one in view.players[seat].hand.regions)

    for colour, structure in wanted.items():
        is_site = region in getattr(parts.structures, structure).sites
        if is_site and held(view.active, colour) >= parts.game.cards_per_structure:
            return f"to build the {printed(structure)} next turn"
    if region in COLOURED and (colour := parts.card(region).colour) in wanted:
        seats = range(game.players)
        collector = max(seats, key=lambda seat: (held(seat, colour), seat == view.active))
        for seat in seats:
            if seat != collector and region in view.players[seat].hand.regions:
                if seat == view.active:
                    return f"where {names[collector]} can come for its card"
                if collector == view.active:
                    return f"where {names[seat]} can hand over its card"
    wet = [space for space, cubes in view.water.items() if cubes and space in COLOURED]
    if region in wet:
        return "to be at the water there next turn"
    if beside := sorted(parts.neighbours(region).intersection(wet)):
        deepest = max(beside, key=lambda space: view.water[space])
        return f"to be beside the water in {printed(deepest)}"
    return ""
