"""Set positions on map M of the rules' examples, and shorthand for playing from them.

     x=0            x=1           x=2            x=3            x=4              x=5
y=0  a1 current v   a2 Harbor     b1 Fog         b2 Wreck $2
y=1  a3 ~2          a4 SKULL      b3 ~6          b4 FISH        e1 Wreck $1 ~3   e2
y=2  c1             c2 Harbor $1  d1 $2       #  d2             e3 Wreck $1 ~4   e4 TREE
y=3  c3 ~4       #  c4 BIRD       d3 current v   d4 FISH
"""

from collections import Counter
from functools import cache, partial

import pytest

import springtide as st

MAP_M = [("skull_a", 0, 0), ("fish_a", 2, 0), ("bird_b", 0, 2), ("fish_b", 2, 2), ("tree_b", 4, 1)]
# Six more tiles, in a line to the north of region a, so that nothing is left to explore.
FULL_MAP = MAP_M + [
    (tile, 0, -2 * n)
    for n, tile in enumerate(
        ["swords_a", "swords_b", "compass_a", "compass_b", "skull_b", "tree_a"], 1
    )
]
# Map M has no Island of their suits, so these are never within reach.
IDLE_CARDS = ["fighters", "sailor", "cutpurse", "trawler", "emissary", "ghastly_gust"]
# A 1 loads the figures, and leaves nothing to fire.
LOADED = {"placed": {"cannons_1": 1}}


def seat(faction, at, **own):
    return {"faction": faction, "at": at, **own}


bluefin, blackfish, mollusk, shellfire, smuggler = (
    partial(seat, faction)
    for faction in ("bluefin", "blackfish", "mollusk", "shellfire", "smuggler")
)


@cache
def game_of(factions):
    return st.load("ahoy", factions=factions)


def _player(own, loads):
    faction, placed, spent = own["faction"], own.get("placed", {}), own.get("spent", {})
    spare = (5 if faction in ("bluefin", "blackfish") else 4) - len(placed) - len(spent)
    dice = own.get("dice", [1, 2, 3, 4, 6][:spare])
    player = {
        "faction": faction,
        "fame": own.get("fame", 0),
        "gold": own.get("gold", 0),
        "dice": dice,
        "placed": [{"slot": slot, "value": value} for slot, value in placed.items()],
        "spent": [{"card": card, "value": value} for card, value in spent.items()],
        "set_aside": spare - len(dice),
        "damaged": own.get("damaged", []),
        "crew": own.get("crew", []),
        "rebels": None,
        "smuggling": None,
    }
    if faction in ("mollusk", "shellfire"):
        ready, comrades, hand = (
            own.get("ready", 0),
            own.get("comrades", {}),
            Counter(own.get("hand", [])),
        )
        out = (
            ready + sum(comrades.values()) + (sum(loads.values()) if faction == "shellfire" else 0)
        )
        player["rebels"] = {
            "supply": 20 - out,
            "ready": ready,
            "on_islands": comrades,
            "hand_size": hand.total(),
            "hand": dict(hand),
            "played": dict(Counter(own.get("played", []))),
        }
    if faction == "smuggler":
        row, column = own.get("marker", (2, 2))
        player["smuggling"] = {
            "cargo": own.get("cargo", []),
            "pledged": [*own.get("for_blue", []), *own.get("for_yellow", [])],
            "pledged_to_blue": own.get("for_blue", []),
            "marker": {"row": row, "column": column, "heading": None},
            "bonus_moves": own.get("bonus_moves", 0),
        }
    return player


def layout(
    *seats, turn=0, placements=2, round=1, market=None, boxed=(), tiles=MAP_M, wealth=(), loads=(),
    pod="e", pod_tile=(), range=2, **figures,
):  # fmt: skip
    """The view of a turn. A seat has no gold unless given, and its lowest dice of 1, 2, 3, 4, 6."""
    factions, loads, wealth = [own["faction"] for own in seats], dict(loads), dict(wealth)
    players, smugglers = [_player(own, loads) for own in seats], iter(["red", "white"])
    for own in seats:
        name = next(smugglers) if own["faction"] == "smuggler" else own["faction"]
        figures[f"{name}_flagship"] = own["at"]
    held = [card for own in seats for pile in ("crew", "cargo") for card in own.get(pile, [])]
    return {
        "round": round,
        "turn": {
            "seat": turn,
            "placements": min(placements, len(players[turn]["dice"])),
            "used": [],
            "flights": 0,
            "proposals": 0,
            "trawled": [],
        },
        "players": players,
        "regions": [
            {"tile": tile, "x": x, "y": y, "island": "se", "wealth": wealth.get(letter, 1)}
            for letter, (tile, x, y) in zip("abcdefghijk", tiles, strict=False)
        ],
        "drawn": None,
        "figures": figures,
        "loads": loads,
        "whale_pod": pod if "blackfish" in factions else None,
        "pod_tile": dict(pod_tile),
        "range": range if "shellfire" in factions else None,
        "united": False,
        "market": [card for card in IDLE_CARDS if card not in held][:3]
        if market is None
        else market,
        "boxed": list(boxed),
        "bank": 20 - sum(player["gold"] for player in players),
        "agenda": {"type": "awaiting", "actor": turn, "steps": [{"type": "turn"}]},
    }


def position(*seats, **table):
    return game_of(tuple(own["faction"] for own in seats)).state_from(layout(*seats, **table))


def play(state, script):
    """Makes the moves, which commas part, and gives their events. `?` is the first legal move."""
    events = []
    for move in script.split(", "):
        events += state.apply(state.legal_moves()[0] if move == "?" else move)[:-1]
    return events


def options(state, verb=""):
    return {str(move) for move in state.legal_moves() if str(move).startswith(verb)}


def moves(script):
    return set(script.split(", "))


def refusal(state, move):
    with pytest.raises(st.IllegalMoveError) as refused:
        state.apply(move)
    return str(refused.value)


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]


def player(state, number=0):
    return state.view().players[number]


def where(state, figure):
    return state.view().figures.get(figure if figure[-1].isdigit() else _figure(figure))


def _figure(name):
    return name if name in ("cutter", "gunship") else f"{name}_flagship"


def comrades(state, number=1):
    return player(state, number).rebels.on_islands


def step(state):
    """The name of the step that is under way."""
    return type(state.view().agenda.steps[-1]).__name__


def is_back_at_the_turn(state, number=0):
    return step(state) == "Turn" and state.actor == number


def finish_round(*seats, **table):
    """The state and events once a round in which nobody has a die left is scored."""
    state = position(*({**own, "dice": []} for own in seats), **table)
    return state, play(state, "end turn")
