"""Set positions, written in the spec's shorthand."""

import random
from collections import Counter
from functools import cache
from typing import get_args

from msgspec.structs import asdict

import springtide as st
from springtide.engine.structs import AwaitingEvent
from springtide.games.tricky_tides.nouns import SUITS, Card, Cubes, Space

RED, BLUE, GREEN, YELLOW = range(4)
SPACES, CARDS = get_args(Space), get_args(Card)
ALL_CUBES = Counter(sugar=21, coffee=21, silk=15, spice=15, gold=6)

# The spec's maps, and one for three players, by their open sea.
FULL, THREE, TWO, NOOK = "", "b2 c4", "b1 b2 a3 c4", "b1 c1 a2 a3"

load = cache(lambda **options: st.load("tricky-tides", **options))


def heap(text):
    """`2 sugar, 1 silk` as counts."""
    return Counter({good: int(n) for n, good in (p.split() for p in text.split(",") if p)})


def cubes(text):
    return Cubes(**heap(text))


def total(some):
    return sum(asdict(some).values())


def options(state):
    return {str(move) for move in state.legal_moves()}


def play(state, *moves):
    """The events of some moves, without those that say who is next."""
    events = [event for move in moves for event in state.apply(move)]
    return [event for event in events if not isinstance(event, AwaitingEvent)]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def on(state, space):
    return state.view().map[SPACES.index(space)]


def player(state, seat=RED):
    return state.view().players[seat]


def waiting_for(state):
    return state.actor, type(state.view().agenda.step).__name__


def advance(state, until, seed=0):
    """Play at random up to a state of which `until` holds, and give the events."""
    rng, events = random.Random(seed), []
    while not until(state):
        events += play(state, state.random_move(rng.getrandbits(64)))
    return events


def position(
    sea=FULL,
    *,
    hands=(),
    played="",
    voids=(),
    ships=(),
    holds=(),
    anchors=0,
    delivered=(),
    ashore=None,
    orders=None,
    bag=None,
    monsters=None,
    event=None,
    round=1,
    trick=5,
    leader=RED,
    components=None,
):
    """The start of a trick. Lists go by seat, and what they leave out is filled in.

    A hand is made up without cards of its void suits, and without the suit of the leader's first
    card unless its own first card has it. Islands are bare. With `bag`, the other cubes lie on b4.
    """
    sea = sea.split()
    n = 4 - len(sea) // 2
    game = load(players=n, events=bool(event), monsters=bool(monsters), components=components)

    def each(given, default):
        return [*given, *[default] * (n - len(given))]

    hands, voids = ([text.split() for text in each(texts, "")] for texts in (hands, voids))
    played, holds, delivered = played.split(), each(holds, ""), each(delivered, ())
    _deal(hands, voids, played, trick, leader)

    heaps = {space: heap((ashore or {}).get(space, "")) for space in SPACES}
    rest = ALL_CUBES - sum([*heaps.values(), *map(heap, holds)], Counter())
    if bag is not None:
        heaps["b4"], rest = heaps["b4"] + rest - heap(bag), heap(bag)
    named = {*(orders or {}).values(), *(order for some in delivered for order in some)}
    deck = [order for order in range(1, 37) if order not in named]
    sunk = list(range(2 * n + 1, 9))
    afloat = [island for island in range(12, 0, -1) if island not in sunk]

    def lay(space):
        if space in sea:
            return {"island": sunk.pop(), "open_sea": True, "order": None}
        order = (orders or {}).get(space) or deck.pop()
        return {"island": afloat.pop(), "open_sea": False, "order": order}

    players = [
        {
            "ship": each(ships, "a4")[seat],
            "hold": heap(holds[seat]),
            "anchors": anchors,
            "orders": list(delivered[seat]),
            "card": None,
            "voids": voids[seat],
            "hand_size": len(hands[seat]),
            "hand": hands[seat],
            "sighting": "ABCD"[seat],
        }
        for seat in range(n)
    ]
    return game.state_from(
        {
            "round": round,
            "trick": trick,
            "event": event,
            "events_revealed": [event] if event else [],
            "map": [{"space": space, "cubes": heaps[space], **lay(space)} for space in SPACES],
            "monsters": monsters or {},
            "bag": rest,
            "spout": {},
            "players": players,
            "leader": leader,
            "led": None,
            "played": played,
            "sailing_order": [],
            "activator": None,
            "agenda": {"actor": leader, "turn": 0, "step": {"type": "card"}},
        }
    )


def _deal(hands, voids, played, trick, leader):
    spare = [card for card in CARDS if card not in played and all(card not in h for h in hands)]
    led = hands[leader][0][0] if hands[leader] else None
    for hand, barred in zip(hands, voids, strict=True):
        shunned = led if hand and hand[0][0] != led else None
        fitting = [card for card in spare if card[0] != shunned and SUITS[card[0]] not in barred]
        hand += fitting[: 9 - trick - len(hand)]
        spare = [card for card in spare if card not in hand]
    played += spare[: (trick - 1) * len(hands) - len(played)]


def trick_of(cards, sea=FULL, **setting):
    """The state after Red leads and the others follow with these cards, and the events."""
    state = position(sea, hands=cards.split(), **setting)
    return state, play(state, *(f"play {card}" for card in cards.split()))


def led_alone(card, sea=FULL, **setting):
    """Nobody follows Red's card, so Red activates the monster and sails first.

    The others play eights, and so have a choice of where to sail.
    """
    others = [f"{suit}8" for suit in SUITS if suit != card[0]][: 3 - len(sea.split()) // 2]
    return trick_of(" ".join([card, *others]), sea, **setting)


def arrived(hold="", ashore="", order=36, sea=FULL, **setting):
    """Red has just sailed from a2 to a1, which has these cubes and this order."""
    setting = {"ships": ["a2"], "holds": [hold], "orders": {"a1": order}, **setting}
    return led_alone("O1", sea, ashore={"a1": ashore}, **setting)[0]


def woken(monster, lair, sea=FULL, others="c1 c2 c3", **setting):
    """Red has activated the monster, and will have a choice of where to sail."""
    rest = (name for name in SUITS.values() if name != monster)
    lairs = {monster: lair, **dict(zip(rest, others.split(), strict=True))}
    return led_alone(f"{monster[0].upper()}7", sea, monsters=lairs, anchors=1, **setting)
