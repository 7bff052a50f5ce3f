from collections import Counter
from typing import get_args

from msgspec.structs import asdict

from springtide.games.tricky_tides import agenda, events
from springtide.games.tricky_tides.nouns import SUITS, EventCard
from tests.suite.cases import Case


def total(cubes):
    return sum(asdict(cubes).values())


def invariants(game, view):
    """TT-12.1, TT-12.2, TT-12.3, TT-12.4, TT-12.5, TT-12.6, TT-12.7"""
    n, players, step = game.players, view.players, view.agenda.step
    found = Counter()
    for heap in (view.bag, view.spout, *(s.cubes for s in view.map), *(p.hold for p in players)):
        found.update(asdict(heap))
    assert found == {"sugar": 21, "coffee": 21, "silk": 15, "spice": 15, "gold": 6}
    for seat, player in enumerate(players):
        is_dumping = isinstance(step, agenda.Dump) and view.agenda.actor == seat
        assert (total(player.hold) > 7) == is_dumping
        assert player.anchors in (0, 1)
        assert not {SUITS[card[0]] for card in player.hand} & set(player.voids)
        if view.trick:
            assert len(player.hand) == 9 - view.trick - (player.card is not None)
    cards = [*view.played, *(card for player in players for card in player.hand)]
    assert len(cards) == len(set(cards))
    assert not view.trick or len(cards) == 8 * n
    sightings = [player.sighting for player in players if player.sighting]
    assert len(sightings) == len(set(sightings))
    if view.round == 0:
        return

    sea = [space for space in view.map if space.open_sea]
    assert len(sea) == 8 - 2 * n
    assert all(total(space.cubes) == 0 and space.order is None for space in sea)
    posted = [space.order for space in view.map if space.order]
    orders = [*posted, *(order for player in players for order in player.orders)]
    assert len(orders) == len(set(orders))
    assert len(orders) == 36 or len(posted) + isinstance(step, agenda.NextOrder) == 12 - len(sea)
    lairs = set(asdict(view.monsters).values()) - {None}
    assert len(lairs) == 4 * game.options.monsters
    assert not lairs & {space.space for space in sea}
    if view.trick:
        assert len(view.events_revealed) == view.round * game.options.events


def sightings(state, event):
    if isinstance(event, events.EventRevealed):
        yield event.event
    if isinstance(event, agenda.Awaiting):
        yield type(event.step).__name__


CASE = Case(
    game="tricky-tides",
    line_ups=[
        {"players": 3, "events": True, "monsters": True},
        {"players": 2, "events": False, "monsters": False},
        {"players": 2, "events": True, "monsters": False},
        {"players": 3, "events": False, "monsters": True},
        {"players": 4, "events": True, "monsters": True},
    ],
    max_state_bytes=384,
    invariants=invariants,
    sightings=sightings,
    must_be_seen=frozenset(
        [*get_args(EventCard), *(step.__name__ for step in get_args(agenda.Step))]
    ),
    perft_depth=6,
)
