from collections import Counter

from msgspec.structs import asdict, replace

import springtide as st
from springtide.games.new_bedford import events
from springtide.games.new_bedford.nouns import Stock
from tests.suite.cases import Case

BUILDINGS = """bank dry_dock lighthouse lumber_mill schoolhouse tavern tryworks wharf bakery
    brickyard chandlery cooperage courthouse inn market post_office counting_house mansion
    municipal_office seamens_bethel""".split()  # noqa: SIM905


def total(tokens):
    return sum(asdict(tokens).values())


def invariants(game, view):
    """NB-I.1 to NB-I.10"""
    n, players = game.players, view.players
    holds = [ship.hold for player in players for ship in player.ships]
    found = Counter()
    for place in (
        view.bag,
        view.display,
        view.lot,
        view.removed,
        *holds,
        *(p.pile for p in players),
    ):
        found.update(asdict(place))
    assert found == {"right": 9 * n, "bowhead": 5 * n, "sperm": n, "empty_sea": 4 * n}
    assert total(view.display) <= 2 * n + 1
    assert all(len(queue) <= 3 for queue in view.track)
    assert all(total(hold) <= 12 for hold in holds)

    afloat = sorted((v.seat, v.ship) for queue in (*view.track, view.returning) for v in queue)
    ships = [
        (seat, "ab"[i], ship) for seat, p in enumerate(players) for i, ship in enumerate(p.ships)
    ]
    assert afloat == [(seat, name) for seat, name, ship in ships if ship.berth == "at_sea"]
    assert all(total(ship.hold) == 0 for _, _, ship in ships if ship.berth != "at_sea")

    owned = [building for player in players for building in player.buildings]
    assert len(owned) == len(set(owned))
    used = [site for player in players for site in player.workers if site in BUILDINGS]
    assert len(used) == len(set(used))
    assert set(used) <= set(owned)
    for player in players:
        assert all(
            0 <= held <= 209 for held in (player.stock.food, player.stock.wood, player.stock.brick)
        )
        assert 0 <= player.allowance <= (3 if game.options.edition == "book" else 0)
    assert sum(player.allowance > 0 for player in players) <= 1
    if view.agenda.actor == st.CHANCE:
        assert view.track[6] == view.returning == ()
        assert total(view.lot) == sum(player.allowance for player in players) == 0
    if view.agenda.actor is None:
        assert afloat == []


def late_positions(game, rng):
    """Random players seldom afford the dearest buildings, so these start them rich."""
    state = game.new_state()
    for _ in range(game.players):
        state.step(state.random_move(rng.getrandbits(32)))
    view = state.view()
    rich = tuple(replace(player, stock=Stock(70, 40, 40, 30)) for player in view.players)
    return [game.state_from(replace(view, players=rich))] * 4


def sightings(state, event):
    if isinstance(event, events.WorkerPlaced):
        yield f"used {event.site}"
    if isinstance(event, events.BuildingBuilt):
        yield f"built {event.building}"


CASE = Case(
    game="new-bedford",
    line_ups=[{"players": n, "edition": e} for n in (3, 2, 4) for e in ("book", "retail")],
    max_state_bytes=256,
    invariants=invariants,
    late_positions=late_positions,
    sightings=sightings,
    must_be_seen=frozenset(
        [f"built {name}" for name in BUILDINGS] + [f"used {name}" for name in BUILDINGS[:16]]
    ),
    perft_depth=5,
)
