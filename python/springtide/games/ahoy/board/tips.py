"""What the spots of Ahoy's board say of themselves."""

from collections.abc import Sequence

from springtide.games.ahoy.components import Components
from springtide.games.ahoy.nouns import Card, Faction
from springtide.games.ahoy.reading import Quarter
from springtide.games.ahoy.words import title
from springtide.games.wording import counted

TERRAIN = {
    "open": "open sea",
    "fog": "Fog, where no battle is fought",
    "wreckage": "Wreckage, which damages a figure that enters",
    "harbor": "a Harbor: a Flagship that stops here may repair 2, or move a placed die to Cannons",
}
SIGNS = {
    "Island": "Each region has one. Market cards of its suit are taken there. Comrades go on it.",
    "Fog": "No battle is fought there.",
    "Wreckage": "It damages a figure that enters.",
    "Harbor": "A Flagship that stops there may repair 2, or move a placed die to Cannons.",
    "Strong Current": "It carries a figure one space along its arrows, which costs no step.",
    "Sandbar": "No step crosses it.",
    "Treasure": "A Flagship that stops there gains the gold that is shown.",
}
KINDS = {
    "flagship": "Damage to it blocks slots of its board, and it is never sunk.",
    "patrol": "One damage sinks it.",
    "veteran": "A Patrol that ignores Wreckage.",
    "stronghold": "It never moves, is always loaded, and keeps enemies from its Island's cards.",
    "launcher": "At the end of a turn it can send its Comrades to an Island at exactly the Range.",
    "cutter": "It is never loaded, and doubles the Comrades on its region's Island.",
    "gunship": "It is always loaded.",
    "comrade": "It stands on an Island and never battles.",
}
WHALE_POD = (
    "The Whale Pod. The Blackfish can recruit through this region's Island from anywhere, and"
    " their enemies cannot take cards or deliver there."
)
_ACTIONS = {
    "sail": "Your Flagship takes 1 or 2 steps. A step off the map explores.",
    "tailwind": "Your Flagship may jump to a space that shows this die's face.",
    "cannons": "While a die lies here, your figures battle every enemy that they meet. In a battle"
    " you can turn it down, and add the pips that it loses to your roll.",
    "repair": "Remove up to 2 damage. This slot cannot be damaged.",
    "order": "Up to 4 Patrols take 1 step each.",
    "bombard": "Remove every Comrade from the Island of your Flagship's region.",
    "deploy": "Place a Patrol on or beside your Flagship.",
    "migrate": "The Whale Pod moves up to one region for each pip, and may drop a Patrol in each.",
    "surge": "Your Flagship rushes in a straight line to a Patrol, with no battles, and clears each"
    " Island that it enters of Comrades.",
    "whale_song": "One or two Patrols take 1 or 2 steps each.",
    "assemble": "Place up to 4 Ready Comrades on the Island of your Flagship's region.",
    "inspire": "Place a Ready Comrade on each of up to 4 Islands.",
    "rally": "If your Flagship is on an Island, gain 4 Comrades.",
    "build": "Place a Launcher on or around your Flagship, with any Ready Comrades under it.",
    "aim": "One or two Launchers each take up to a step for each pip.",
    "full_sail": "Your Flagship takes up to a step for each pip.",
    "negotiate": "On an Island, recruit any card for nothing, and a second by removing a Comrade"
    " there.",
}
_RIDERS = {
    ("bluefin", "sail"): "You may leave a Patrol where it stops.",
    ("bluefin", "tailwind"): "You may leave a Patrol there.",
    ("blackfish", "sail"): "Each die must be higher than those already here.",
    ("mollusk", "sail"): "If it stops on an Island, place 2 Comrades there or gain 2.",
    ("shellfire", "sail"): "Then load the Launchers around it or, on an Island, gain 3 Comrades.",
    ("shellfire", "tailwind"): "Then load the Launchers around it. Or a Launcher jumps instead.",
}


def action(parts: Components, faction: Faction, name: str) -> str:
    if name in ("cutter", "gunship"):
        steps = counted(getattr(parts.ships, name).steps, "step")
        return (
            f"{title(name)}: the ship takes up to {steps}, or jumps to this die's tailwind face."
            " It sinks when all its slots are damaged."
        )
    sentences = [f"{title(name)}:", _ACTIONS[name], _RIDERS.get((faction, name))]
    if faction == "blackfish" and (recruits := getattr(parts.factions.blackfish.pod, name, ())):
        sentences.append(_recruits(recruits))
    return " ".join(filter(None, sentences))


def _recruits(by_slot: Sequence[str]) -> str:
    *_, last = by_slot
    if len(set(by_slot)) == 1:
        return f"The die first puts a {title(last)} on the Pod tile."
    if len(set(by_slot[:-1])) == 1:
        usual, rare = title(by_slot[0]), title(last)
        return f"The die first puts a {usual} on the Pod tile, or in the last slot a {rare}."
    pieces = ", then a ".join(map(title, by_slot))
    return f"From left to right, its slots put a {pieces} on the Pod tile."


def cost(parts: Components, card: Card) -> str:
    face = getattr(parts.cards, card)
    return "a die" if face.die else f"{face.gold} gold"


def terrain(suit: str, quarter: Quarter) -> str:
    face = quarter.face
    if face is None:
        words = [f"a {suit} Island, where {suit} cards are taken."]
    elif quarter.arrow:
        words = [f"a Strong Current, which carries a figure {quarter.arrow}."]
    else:
        words = [f"{TERRAIN[face.terrain]}."]
    if face and face.treasure:
        words.append(f"A Flagship that stops here gains {face.treasure} gold.")
    if face and face.tailwind:
        words.append(f"Tailwind {face.tailwind}.")
    if quarter.sandbars:
        words.append("No step crosses its Sandbar.")
    return " ".join(words)
