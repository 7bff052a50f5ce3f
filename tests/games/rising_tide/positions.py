"""Set positions for the rule tests. Each starts from Board S of the examples (RT-2.6)."""

from collections import Counter
from functools import cache
from typing import get_args

import springtide as st
from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide.names import sides
from springtide.games.rising_tide.nouns import (
    BORDERS,
    COLOURED,
    OBJECTIVE_COLOURS,
    EventCard,
    Pile,
)
from springtide.games.rising_tide.view import FailureDeck, Hand, Player, PlayerDeck, Supply, View

ANNA, BRAM, CATO, DAAN = range(4)
EVENTS = get_args(EventCard)
PURPLE, RED, YELLOW, GREEN = (list(COLOURED[first : first + 7]) for first in range(0, 28, 7))
BASIC = (
    "build_afsluitdijk",
    "build_deltawerken",
    "build_normaliseringswerken",
    "build_ruimte_voor_de_rivier",
)
WATER_ON_S = {"markerwaard": 2, "flevoland": 2, "noordoostpolder": 2, "wieringermeer": 1}
DRY = dict.fromkeys(WATER_ON_S, 0)
SEA_LEVELS = [2, 2, 2, 3, 3, 3, 4, 4, 4]
EVENTS_IN_DECK = {2: 4, 3: 5, 4: 6, 5: 8}
# The first two have powers that come into few tests.
ROLES = (
    "sanitation_engineer",
    "warehouse_manager",
    "port_master",
    "pump_operator",
    "carpenter",
    "director",
    "hydraulic_engineer",
)


@cache
def load(players=2, objectives=False):
    return st.load("rising-tide", players=players, objectives=objectives)


@cache
def _dikes_on_s():
    return load().components.starting_dikes()


def border(one, other):
    return f"{one}-{other}" if f"{one}-{other}" in BORDERS else f"{other}-{one}"


def borders_of(region):
    return [one for one in BORDERS if region in sides(one)]


def hand_of(cards):
    return Hand(
        tuple(card for card in cards if card not in EVENTS),
        tuple(card for card in cards if card in EVENTS),
    )


def _rest_of_deck(*places):
    return tuple((Counter(2 * COLOURED) - Counter(card for at in places for card in at)).elements())


def _player_deck(game, hands, discard, storms_left, size):
    """Gives the deck and the discard pile, which takes the cards that `size` leaves over."""
    seen = [card for cards in (*hands, discard) for card in cards]
    regions = _rest_of_deck(seen)
    unseen_events = tuple(event for event in EVENTS if event not in seen)
    slots = EVENTS_IN_DECK[game.players] - (len(EVENTS) - len(unseen_events))
    if size is not None:
        kept = size - storms_left
        discard = [*discard, *regions[kept:], *unseen_events[:slots]]
        regions, unseen_events, slots = regions[:kept], unseen_events[slots:], 0
    cards, count = len(regions) + slots, max(storms_left, 1)
    shares = [cards // count + (n < cards % count) + (storms_left > 0) for n in range(count)]
    piles = tuple(Pile(share, storms_left > 0) for share in reversed(shares) if share)
    return PlayerDeck((), piles, regions, slots, unseen_events), hand_of(discard)


def view_of(
    game,
    *,
    water=(),
    opened=(),
    dikes=(),
    storms=0,
    hands=(),
    pawns=(),
    roles=(),
    ports=(),
    stations=(),
    built=(),
    objectives=(),
    population=(),
    lost=0,
    discard=(),
    deck_size=None,
    failure_layers=(),
    failure_discard=(),
    shielded=None,
    active=ANNA,
    actions=4,
    agenda=None,
):
    """`opened` borders have their dikes in the supply; `storms` are those that are past."""
    level, closed = SEA_LEVELS[storms], "afsluitdijk" in built
    water = {
        "noordzee": level,
        "zuiderzee": min(level, 3) if closed else level,
        **WATER_ON_S,
        **dict(water),
    }
    dikes = _dikes_on_s() | dict.fromkeys(opened, 0) | dict(dikes)
    population = dict(population)
    hands = [*hands, *[[]] * game.players][: game.players]
    pawns = [*pawns, *["delfland"] * game.players]
    roles = [*roles, *(role for role in ROLES if role not in roles)]
    deck, discard = _player_deck(game, hands, discard, game.options.storms - storms, deck_size)
    bottom = _rest_of_deck(*failure_layers, failure_discard)
    return View(
        turn=1,
        active=active,
        players=tuple(map(Player, roles, pawns, map(hand_of, hands))),
        water={region: cubes for region, cubes in water.items() if cubes},
        population=population,
        dikes={one: count for one, count in dikes.items() if count},
        ports=tuple(ports),
        stations=tuple(stations),
        structures=tuple(built),
        zuiderzee_closed=closed,
        objectives=tuple(objectives),
        supply=Supply(
            36 - sum(water.values()), 50 - sum(dikes.values()), 36 - sum(population.values()) - lost
        ),
        population_lost=lost,
        sea_level=level,
        storms_begun=storms,
        storms_waiting=0,
        deck=deck,
        discard=discard,
        failures=FailureDeck((bottom, *map(tuple, failure_layers)), tuple(failure_discard)),
        sandbags=False,
        shielded=shielded,
        ending=None,
        agenda=agenda or a.Awaiting(active, a.Actions(actions), a.Action()),
    )


def position(players=2, **changes):
    """Anna is at her action menu. Unless stated, all pawns are in Delfland and hands are empty."""
    game = load(players=players, objectives="objectives" in changes)
    return game.state_from(view_of(game, **changes))


def variant(*objectives, **changes):
    """With these objectives, and the basic one of each other colour."""
    chosen = {OBJECTIVE_COLOURS[card]: card for card in (*BASIC, *objectives)}
    return position(objectives=chosen.values(), **changes)


def before_failure(**changes):
    """The first card of Dikes Fail is about to be drawn, so no water flows after it."""
    return position(agenda=a.Awaiting(st.CHANCE, a.DikesFail(0), a.Failure()), **changes)


def before_draw(**changes):
    return position(agenda=a.Awaiting(st.CHANCE, a.Drawing(), a.Draw(2)), **changes)


LAST_WINDOW = a.Awaiting(BRAM, a.BeforeFlow(), a.Window())


def before_flow(**changes):
    """Water flows when Bram passes."""
    return position(agenda=LAST_WINDOW, **changes)


def flowed(**changes):
    state = before_flow(**changes)
    state.step("pass")
    return state


def play(state, *moves):
    """The events of the moves, without the `Awaiting` that ends each."""
    return [event for move in moves for event in state.apply(move)[:-1]]


def options(state, kind=""):
    """The legal moves that start with `kind`, without it."""
    moves = map(str, state.legal_moves())
    return {move.removeprefix(kind).strip() for move in moves if move.startswith(kind)}


def spoken(*ids):
    """Ids as notation has them."""
    return {one.replace("-", " / ").replace("_", " ") for one in ids}


def odds(state):
    return {str(move): chance for move, chance in state.chance_outcomes()}


def changed_water(state):
    """The regions whose water is not as on Board S. Seas are left out."""
    view = state.view()
    regions = [*COLOURED, *["zuiderzee"] * view.zuiderzee_closed]
    depths = {region: view.water.get(region, 0) for region in regions}
    return {region: cubes for region, cubes in depths.items() if cubes != WATER_ON_S.get(region, 0)}


def supply(state):
    return state.view().supply


def step(state):
    return state.view().agenda.step


def phase(state):
    return state.view().agenda.phase


def pawns(state):
    return [player.region for player in state.view().players]


def hand(state, seat=ANNA):
    held = state.view().players[seat].hand
    return sorted([*held.regions, *held.events])


def dikes_on(state, one, other):
    return state.view().dikes.get(border(one, other), 0)
