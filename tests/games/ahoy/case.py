from itertools import combinations
from typing import get_args

import springtide as st
from springtide.games.ahoy import agenda, events
from springtide.games.ahoy.nouns import Card, Reward, Spoils
from tests.games.ahoy.positions import bluefin, play, position, seat, shellfire, smuggler
from tests.suite.cases import Case

CORNERS = {"nw": (0, 0), "ne": (1, 0), "sw": (0, 1), "se": (1, 1)}
PLANS = {
    "mollusk": {
        "evacuation": 1, "sneak_attack": 2, "enlist": 1, "dynamic_entry": 2, "secret_weapon": 1,
        "weapons_cache": 2, "close_call": 1, "cutter": 1, "gunship": 1,
    },
    "shellfire": {
        "build": 1, "enlist": 1, "hide": 1, "homecoming": 2, "immediate_launch": 2, "rally": 1,
        "scramble": 1, "sharpshooters": 2, "united_we_stand": 1,
    },
}  # fmt: skip
PIECES = {
    "bluefin": ["patrol_1", "patrol_2", "patrol_3"],
    "blackfish": ["patrol_11", "veteran_1"],
    "shellfire": ["launcher_1", "launcher_2"],
}
# These run by themselves, so they are never the step that a move ends on.
AUTOMATIC = {agenda.Preparation, agenda.TurnEnd, agenda.NextRound}
_sound_maps = set()


def check_map(regions):
    """AH-I.8"""
    assert len({laid.tile for laid in regions}) == len(regions) <= 11
    cells = {(laid.x + x, laid.y + y) for laid in regions for x, y in CORNERS.values()}
    assert len(cells) == 4 * len(regions)
    islands = [(t.x + CORNERS[t.island][0], t.y + CORNERS[t.island][1]) for t in regions]
    assert all(abs(x - u) + abs(y - v) > 1 for (x, y), (u, v) in combinations(islands, 2))
    frontier = [cells.pop()] if cells else []
    for x, y in frontier:
        beside = cells & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        cells -= beside
        frontier += beside
    assert not cells
    assert all(1 <= laid.wealth <= 6 for laid in regions)


def check_player(view, player, is_rolling):
    """AH-I.2, AH-I.6, AH-I.7"""
    dice = len(player.dice) + len(player.placed) + len(player.spent) + player.set_aside
    assert is_rolling or dice == (5 if player.faction in ("bluefin", "blackfish") else 4)
    slots = [*player.damaged, *(die.slot for die in player.placed)]
    assert len(slots) == len(set(slots))
    assert "repair" not in player.damaged
    if player.faction == "blackfish":
        sails = [die.value for die in player.placed if die.slot.startswith("sail_")]
        assert len(sails) == len(set(sails))
    if rebels := player.rebels:
        loads = sum(view.loads.values()) if player.faction == "shellfire" else 0
        assert rebels.supply + rebels.ready + sum(rebels.on_islands.values()) + loads == 20
        for plan in rebels.hand | rebels.played:
            out = rebels.hand.get(plan, 0) + rebels.played.get(plan, 0)
            assert out <= PLANS[player.faction][plan]
    if player.faction == "mollusk":
        for ship, sunk in (("cutter", {"cutter"}), ("gunship", {"gunship_1", "gunship_2"})):
            assert ship not in view.figures or ship in player.rebels.played
            assert not sunk <= set(player.damaged)


def invariants(game, view):
    """AH-I.1, AH-I.3, AH-I.4, AH-I.5, AH-I.10"""
    players, steps = view.players, view.agenda.steps
    assert view.bank + sum(player.gold for player in players) == 20
    if view.regions not in _sound_maps:
        check_map(view.regions)
        _sound_maps.add(view.regions)
    for player in players:
        check_player(view, player, not isinstance(steps[0], agenda.Turn | agenda.TurnEnd))
    assert not view.figures.keys() & view.pod_tile.values()
    assert view.loads.keys() <= view.figures.keys()
    for figure, space in view.figures.items():
        if figure.startswith("stronghold"):
            island = view.regions["abcdefghijk".index(space[0])].island
            assert list(CORNERS).index(island) + 1 == int(space[1])
    if view.round:
        assert sum(figure.endswith("flagship") for figure in view.figures) == game.players
        assert (view.whale_pod is not None) == ("blackfish" in game.options.factions)

    smugglers = [player.smuggling for player in players if player.smuggling]
    cards = [*view.market, *view.boxed, *(card for player in players for card in player.crew)]
    cards += [card for smuggler in smugglers for card in (*smuggler.cargo, *smuggler.pledged)]
    assert len(cards) == len(set(cards))
    if len(steps) == 1 and isinstance(steps[0], agenda.Turn):
        assert len(view.market) == 3 or len(cards) == (30 if game.players == 4 else 24)
        assert all(len(smuggler.cargo) <= 2 for smuggler in smugglers)
    if isinstance(battle := steps[-1], agenda.Battle):
        assert not game.options.is_teams or (battle.attacker.seat - battle.defender.seat) % 2


def crowded(game, rng):
    """A last round on map M, with much Crew, gold, full hands and everyone close together."""
    cards = {}
    for card in rng.sample(get_args(Card), 30):
        cards.setdefault(getattr(game.components.cards, card).suit, []).append(card)
    deck = rng.sample([card for suit in cards.values() for card in suit[:4]], 24)
    market, seats, figures = [deck.pop() for _ in range(3)], [], {}
    spaces = ["a4", "b2", "b3", "b4", "b4", "d4"]
    for faction in game.options.factions:
        crew = [deck.pop() for _ in range(16 // game.players)]
        dice = [rng.randint(1, 6) for _ in range(3)]
        own = {"crew": crew, "gold": 4, "dice": dice, "damaged": ["tailwind_1"]}
        own["placed"] = {"cannons_1": rng.randint(2, 5)} if rng.random() < 0.6 else {}
        if faction in PLANS:
            own.update(hand=PLANS[faction], ready=4, comrades={"a": 2, "b": 2})
        if faction == "smuggler":
            own["cargo"] = [deck.pop(), deck.pop()]
        for piece in PIECES.get(faction, ()):
            figures[piece] = rng.choice(spaces)
        seats.append(seat(faction, rng.choice(spaces), **own))
    turn = rng.randrange(game.players)
    return position(*seats, market=market, round=30, turn=turn, **figures)


def rewards():
    """For each reward, a last turn in which the marker has just reached it."""
    grid = st.load("ahoy").components.rewards.grid
    cells = {reward: (r, c) for r, row in enumerate(grid) for c, reward in enumerate(row)}
    for row, column in cells.values():
        marker = (row, column - 1 if column else 1)
        trader = smuggler("a4", dice=[], gold=2, cargo=["pilot"], damaged=["sail_1"], marker=marker)
        seats = bluefin("e2", dice=[]), trader, shellfire("c1", dice=[])
        state = position(*seats, turn=1, round=30)
        play(state, f"deliver pilot, marker {'east' if column else 'west'}")
        yield state


def in_harbor():
    """A last turn in which the only thing to do in a Harbor is to move a die that paid for Crew."""
    own = bluefin("a4", dice=[1], crew=["gunner"], spent={"gunner": 5})
    state = position(own, shellfire("c1", dice=[]), round=30)
    play(state, "sail, north, stop, pass")
    return state


def late_positions(game, rng):
    positions = [crowded(game, rng) for _ in range(4)]
    return positions + [*rewards(), in_harbor()] * 2 * (game.players == 3)


def sightings(state, event):
    match event:
        case events.CrewUsed(card=card):
            yield f"crew {card}"
        case events.PlanPlayed(holder, plan):
            yield f"{state.game.options.factions[holder]} plan {plan}"
        case events.RewardTaken(reward=reward):
            yield f"reward {reward}"
        case events.VictoryClaimed(spoils=spoils):
            yield f"victory {spoils}"
        case agenda.Awaiting(steps=steps):
            yield type(steps[-1]).__name__


PAIRINGS = [
    (blue, yellow) for blue in ("bluefin", "blackfish") for yellow in ("mollusk", "shellfire")
]
# AH-3.1, AH-18.1. The last pairing is the default for two players.
OTHER_LINE_UPS = [
    *([blue, yellow] for blue, yellow in PAIRINGS[:-1]),
    *([blue, "smuggler", yellow] for blue, yellow in PAIRINGS),
    *([blue, "smuggler", yellow, "smuggler"] for blue, yellow in PAIRINGS),
    *([*one, *other] for one, other in zip(PAIRINGS, reversed(PAIRINGS), strict=True)),
]

CASE = Case(
    game="ahoy",
    # The native suite plays all sixteen line-ups.
    line_ups=[{"players": 2}, *({"factions": factions} for factions in OTHER_LINE_UPS)],
    max_state_bytes=1024,
    invariants=invariants,
    random_games=1,
    late_positions=late_positions,
    sightings=sightings,
    must_be_seen=frozenset(
        [
            *(f"crew {card}" for card in get_args(Card)),
            *(f"{faction} plan {plan}" for faction, plans in PLANS.items() for plan in plans),
            *(f"reward {reward}" for reward in get_args(Reward) if reward != "none"),
            *(f"victory {spoils}" for spoils in get_args(Spoils)),
            *(step.__name__ for step in set(get_args(agenda.Step)) - AUTOMATIC),
        ]
    ),
    perft_depth=6,
)
