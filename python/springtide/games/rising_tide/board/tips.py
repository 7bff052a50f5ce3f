"""What the spots of Rising Tide's board say of themselves."""

from msgspec.structs import asdict

from springtide.games.rising_tide.components import Components
from springtide.games.rising_tide.names import between, printed
from springtide.games.rising_tide.nouns import (
    COLOURED,
    COLOURS,
    HIGH,
    STRUCTURES,
    Border,
    Card,
    Region,
    Role,
    Structure,
)
from springtide.games.rising_tide.view import View
from springtide.games.wording import counted, listed

ROLES: dict[Role, str] = {
    "carpenter": "Builds a pumping station without a card, and dikes even in a wet region.",
    "director": "As an action, sends any pawn to a region that has water.",
    "hydraulic_engineer": "May build two dikes on one border in a single action.",
    "port_master": "Builds a port without a card. As an action, goes from a port to any region.",
    "pump_operator": "May pump an adjacent region instead, and then their own in the same action.",
    "sanitation_engineer": "As an action, takes the card of their region from the discard pile.",
    "warehouse_manager": "As an action at a port, gives any region card to any player.",
}
_EVENTS = {
    "delta_plan": "Place up to {} dikes anywhere.",
    "emergency_meeting": "Move any pawns to a region that has a pawn.",
    "emergency_sandbags": "No failure cards are drawn this turn. Storms strike all the same.",
    "engineering_corps": "The active player has {} more actions. Only in the Actions step.",
    "hoogheemraadschappen": "Remove up to {} water cubes from any regions.",
    "mail_exchange": "Two players, wherever they are, swap a card.",
    "new_port": "Place a port in any region, and a dike on one of its borders.",
    "stoomgemaal": "Place a pumping station in any region, and a dike on one of its borders.",
    "stormvloedseindienst": "One player gives another up to {} region cards, wherever they are.",
    "calm_before_the_storm": (
        "Reveal the top {} player cards, and put any storms under the others."
        " Only in the Actions step."
    ),
    "little_dutch_boy": "No water flows into one region this turn. Only in the Actions step.",
    "twee_gebroeders": "Place a dike on every open border of a region that has a pawn.",
    "water_management": "Move up to {} water cubes, each to any low region that has room.",
    "zuiderzeevereeniging": "Move any pawns to one region that lies on a sea.",
}
STORM = (
    "Storm: the sea moves a step up its track, the bottom failure card strikes its region three"
    " times, and the discarded failure cards are shuffled back on top."
)
FAILURE = (
    "A failure card breaks one of its region's dikes. With none left it adds a water cube, and a"
    " region that has 3 floods its neighbours."
)


def event(parts: Components, name: str) -> str:
    return _EVENTS[name].format(asdict(parts.events).get(name))


def card(parts: Components, name: Card) -> str:
    if name == "storm":
        return STORM
    if name in _EVENTS:
        return f"{printed(name)}, an event, which takes no action. {event(parts, name)}"
    colour = parts.card(name).colour
    works = printed(STRUCTURES[COLOURS.index(colour)])
    return (
        f"{printed(name)}, a {colour} card. Discard it to sail there. From there, discard it to go"
        " anywhere or to build a port or a pumping station, or share it with a player."
        f" {works} takes {counted(parts.game.cards_per_structure, f'{colour} card')}."
    )


def structure(parts: Components, name: Structure) -> str:
    works = parts.structures
    effect = {
        "afsluitdijk": "The Zuiderzee is cut off from the sea, and becomes a low region.",
        "deltawerken": "Place a dike on the Noordzee border of each of"
        f" {listed(map(printed, works.deltawerken.coast))}.",
        "normaliseringswerken": "Place up to"
        f" {counted(works.normaliseringswerken.amount, 'dike')} on borders of yellow regions.",
        "ruimte_voor_de_rivier": "Remove up to"
        f" {counted(works.ruimte_voor_de_rivier.amount, 'water cube')} from green regions.",
    }[name]
    return f"{printed(name)}: an action, for {price(parts, name)}. {effect}"


def price(parts: Components, name: Structure) -> str:
    cards = counted(parts.game.cards_per_structure, f"{COLOURS[STRUCTURES.index(name)]} card")
    return f"{cards} in {' or '.join(map(printed, getattr(parts.structures, name).sites))}"


def region(parts: Components, view: View, name: Region, failures: int = 0) -> str:
    """`failures` counts its failure cards that can come next."""
    water = view.water.get(name, 0)
    if name == "noordzee" or (name == "zuiderzee" and not view.zuiderzee_closed):
        return f"{printed(name)}: a sea at level {water}. It flows over any border without a dike."
    kind = parts.card(name).colour if name in COLOURED else "high" if name in HIGH else "low"
    here = ["never wet" if name in HIGH else counted(water, "water cube") if water else "dry"]
    here += [f"{view.population[name]} population"] if name in view.population else []
    here += ["a port"] * (name in view.ports) + ["a pumping station"] * (name in view.stations)
    here += [
        f"the site of {printed(works)}"
        for works in STRUCTURES
        if name in getattr(parts.structures, works).sites
    ]
    shield = " No water flows in this turn." * (name == view.shielded)
    risk = f" {counted(failures, 'failure card')} for it can come next." * bool(failures)
    return f"{printed(name)}, a {kind} region: {listed(here)}.{shield}{risk}"


def border(name: Border, dikes: int) -> str:
    if dikes:
        return f"{counted(dikes, 'dike')} {between(name)}."
    return f"No dike {between(name)}: water can cross."
