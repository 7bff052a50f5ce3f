from collections import Counter
from typing import get_args

from springtide.games.rising_tide import agenda, events
from springtide.games.rising_tide.nouns import (
    COLOURED,
    HIGH,
    OBJECTIVES,
    STRUCTURES,
    Ending,
    Role,
    Travel,
)
from tests.games.rising_tide.plain_water import random_board
from tests.games.rising_tide.positions import (
    BASIC,
    DRY,
    EVENTS,
    EVENTS_IN_DECK,
    GREEN,
    PURPLE,
    RED,
    ROLES,
    SEA_LEVELS,
    YELLOW,
    variant,
    view_of,
)
from tests.games.rising_tide.test_objectives import SEA_DIKES, SPARE, last_objective
from tests.suite.cases import Case

TWO_OF_EACH = Counter(2 * COLOURED)
SITES = ["fryslan", "schouwen_duiveland", "rijn_en_ijssel", "roer_en_overmaas"]


def invariants(game, view):
    """RT-18.1 to RT-18.6"""
    assert sum(view.water.values()) + view.supply.water == 36
    assert sum(view.dikes.values()) + view.supply.dikes == 50
    assert sum(view.population.values()) + view.population_lost + view.supply.population == 36
    assert len(view.ports) <= 5
    assert len(view.stations) <= 5
    seas = {"noordzee"} if view.zuiderzee_closed else {"noordzee", "zuiderzee"}
    for region in (view.water.keys() | view.population.keys()) - seas:
        assert region not in HIGH
        assert view.water.get(region, 0) + view.population.get(region, 0) <= 3
    assert view.population.keys() <= set(COLOURED)
    assert not seas & {*view.ports, *view.stations, *(player.region for player in view.players)}

    deck, hands = view.deck, [player.hand for player in view.players]
    known = [card for card in deck.known if card != "storm"]
    seen = [card for at in (*hands, view.discard) for card in (*at.regions, *at.events)] + known
    events_seen = [card for card in seen if card in EVENTS]
    assert Counter([*seen, *deck.regions]) - Counter(events_seen) == TWO_OF_EACH
    assert sorted([*events_seen, *deck.unseen_events]) == sorted(EVENTS)
    assert len(events_seen) + deck.event_slots == EVENTS_IN_DECK[game.players]
    failures = [card for at in (*view.failures.layers, view.failures.discard) for card in at]
    assert Counter(failures) == TWO_OF_EACH
    assert view.failures.layers
    if view.turn:
        hidden = sum(pile.storm for pile in deck.piles) + deck.known.count("storm")
        assert hidden + view.storms_waiting + view.storms_begun == game.options.storms

    largest = max(len(hand.regions) + len(hand.events) for hand in hands)
    assert largest <= (7 if isinstance(view.agenda.step, agenda.Action | agenda.Window) else 10)
    if view.ending is None:
        assert view.population_lost <= 4
        assert all(view.water[sea] == SEA_LEVELS[view.storms_begun] for sea in seas)


def late_position(game, rng):
    """A random board, with events in hand and the active player able to build."""
    changes = random_board(rng, populated=game.options.objectives)
    colour = rng.randrange(bool(changes["built"]), 4)
    changes["built"] += [
        one for one in STRUCTURES[1:] if one != STRUCTURES[colour] and rng.random() < 0.5
    ]
    cards = rng.sample((PURPLE, RED, YELLOW, GREEN)[colour], rng.randint(5, 6))
    hands = [cards, *([card] for card in rng.sample(COLOURED, game.players - 1))]
    for number, event in enumerate(rng.sample(EVENTS, 4)):
        hands[number if number == 0 else rng.randrange(1, game.players)].append(event)
    if game.options.objectives:
        changes["objectives"] = [rng.choice(OBJECTIVES[at : at + 3]) for at in range(0, 12, 3)]
    view = view_of(
        game,
        hands=hands,
        pawns=[SITES[colour], *rng.choices(COLOURED, k=game.players)],
        roles=rng.sample(ROLES, game.players),
        ports=rng.sample(COLOURED, rng.choice([1, 5])),
        stations=rng.sample(COLOURED, rng.choice([2, 5])),
        **changes,
    )
    state = game.state_from(view)
    # A random player would nearly always walk off the site.
    if rng.random() < 0.6:
        return [state, *paying(state, STRUCTURES[colour])]
    return [state]


def paying(state, structure):
    """The state in which the builder picks cards, if there is one."""
    state = state.copy()
    state.step(f"build {structure}")
    return [state] if isinstance(state.view().agenda.step, agenda.Pay) else []


def last_structure(game, colour):
    """About to pay for the structure that wins."""
    view = view_of(
        game,
        hands=[(PURPLE, RED, YELLOW, GREEN)[colour]],
        pawns=[SITES[colour]],
        built=[one for one in STRUCTURES if one != STRUCTURES[colour]],
        objectives=BASIC * game.options.objectives,
    )
    return paying(game.state_from(view), STRUCTURES[colour])


def last_objectives():
    """For each objective that is not a structure, a position in which one move wins with it."""
    settled = {
        "wadlopen": ({"noorderzijlvest": 3, "fryslan": 1}, "fryslan"),
        "randstad": ({"delfland": 3, "voorne_putten": 2, "hoekse_waard": 3}, "vijfherenlanden"),
        "farmhands": ({"gelderse_vallei": 3, "land_van_maas_en_waal": 3}, "betuwe"),
        "biesbosch": ({"schouwen_duiveland": 3, "west_brabant": 3}, "land_van_altena"),
    }
    for objective, (population, here) in settled.items():
        yield last_objective(objective, population=population, pawns=[here], hands=[[here]])
    yield last_objective(
        "textile_manufacturing", stations=YELLOW[1:4], pawns=YELLOW[:1], hands=[YELLOW[:1]]
    )
    yield last_objective("ports_on_the_maas", ports=GREEN[1:4], pawns=GREEN[:1], hands=[GREEN[:1]])
    yield last_objective("watersnood", water={"delfland": 1})
    polder = {"water": DRY | {"flevoland": 1}, "pawns": ["flevoland"], "dikes": SEA_DIKES}
    yield variant("dutch_created_the_netherlands", built=STRUCTURES, opened=SPARE, **polder)


def late_positions(game, rng):
    objectives = BASIC * game.options.objectives
    last_cards = view_of(game, storms=game.options.storms, deck_size=1, objectives=objectives)
    generated = [state for _ in range(8) for state in late_position(game, rng)]
    return [*generated, *last_structure(game, rng.randrange(4)), game.state_from(last_cards)]


def sightings(state, event):
    match event:
        case events.RoleDealt(_, name) | events.ObjectiveDrawn(name):
            yield name
        case events.GameEnded(name):
            yield name
            if name == "objectives_met":
                yield from (f"won with {objective}" for objective in state.view().objectives)
        case events.CardPlayed(_, name) | events.StructureBuilt(_, name):
            yield name
        case events.PawnMoved(by=travel):
            yield f"by {travel}"
        case events.RegionFlooded(chain=True):
            yield "chain flood"
        case events.DikeBuilt(taken_from=str()) | events.PieceBuilt(taken_from=str()):
            yield f"moved in {type(event).__name__}"
        case agenda.Awaiting(step=step):
            yield type(step)


CASE = Case(
    game="rising-tide",
    line_ups=[
        {"players": 2},
        {"players": 3, "storms": 7},
        {"players": 4, "storms": 8, "roles": ["director", "port_master"]},
        {"players": 5},
        {"players": 2, "storms": 7, "objectives": True},
        {"players": 3, "objectives": True, "objective_cards": ["watersnood"]},
        {"players": 4, "objectives": True},
        {"players": 5, "storms": 8, "objectives": True},
    ],
    max_state_bytes=512,
    invariants=invariants,
    late_positions=late_positions,
    set_positions=last_objectives,
    sightings=sightings,
    must_be_seen=frozenset(
        [
            *get_args(Role),
            *EVENTS,
            *STRUCTURES,
            *OBJECTIVES,
            *(f"won with {objective}" for objective in OBJECTIVES),
            *get_args(Ending),
            *get_args(agenda.Step),
            *(f"by {travel}" for travel in get_args(Travel)),
            "chain flood",
            "moved in DikeBuilt",
            "moved in PieceBuilt",
        ]
    ),
    perft_depth=6,
)
