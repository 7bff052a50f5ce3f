"""Setting up a position of New Bedford, in which a worker is about to be placed."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from msgspec.structs import asdict, replace

from springtide.engine.form import Editor, Form
from springtide.engine.game import Game
from springtide.games.new_bedford.agenda import Awaiting, Placement
from springtide.games.new_bedford.nouns import (
    SITE_NAMES,
    TOKEN_NAMES,
    Berth,
    Ship,
    Stock,
    Tokens,
    Vessel,
    Whales,
)
from springtide.games.new_bedford.view import Player, ShipState, View

_SPACES = range(7)
_BERTHS: dict[str | int, Berth] = {"home": "home", "docked": "docked"}
_PLACES = {"home": "Home", "docked": "Dock"} | {space: str(space) for space in _SPACES}
_MOST = 99


class _Voyage(NamedTuple):
    space: int
    rank: int
    vessel: Vessel


class NewBedfordEditor(Editor):
    def is_settled(self, view: View) -> bool:
        return isinstance(view.agenda.step, Placement) and view.agenda.turn < 2 * len(view.players)

    def edit(self, form: Form, game: Game, base: View, seat: int | None) -> View:
        assert isinstance(base.agenda.step, Placement)
        form.page("Round")
        round = form.number("Round", base.round, game.components.game.rounds, 1, usual=20)
        purchased = form.flag("The player to move has bought goods", base.agenda.step.purchased)
        display = Tokens(**_counts(form, "{} left from the last whaling", base.display))
        removed = Tokens(**_counts(form, "{} out of the game", base.removed))
        voyages: list[_Voyage] = []
        players = tuple(_player(form, game, base, owner, voyages) for owner in range(game.players))
        placed = sum(len(player.workers) for player in players)
        if placed >= 2 * game.players:
            form.refuse("Every worker is placed; set up the next round, or lift the last (NB-3.2)")
        voyages.sort(key=lambda one: one.rank)
        return replace(
            base,
            round=round,
            players=players,
            track=tuple(tuple(one.vessel for one in voyages if one.space == n) for n in _SPACES),
            bag=_bag(form, game, [display, removed], players),
            display=display,
            removed=removed,
            inn_guest=next((n for n, one in enumerate(players) if "inn" in one.workers), None),
            agenda=Awaiting((round - 1 + placed) % game.players, placed, Placement(purchased)),
        )


def _counts(form: Form, label: str, base: Whales) -> dict[str, int]:
    return {
        kind: form.number(label.format(TOKEN_NAMES[kind]), count, _MOST, usual=6)
        for kind, count in asdict(base).items()
    }


def _player(form: Form, game: Game, view: View, seat: int, voyages: list[_Voyage]) -> Player:
    base, parts = view.players[seat], game.components
    form.page(game.seat_names[seat])
    stock = {
        good: form.number(good.capitalize(), held, _MOST, usual=19 if good == "money" else 9)
        for good, held in asdict(base.stock).items()
    }
    tiles = asdict(parts.buildings)
    offered: dict[Any, str] = {
        site: SITE_NAMES[site] for site, tile in tiles.items() if tile.min_players <= game.players
    }
    sites: dict[Any, str] = {site: SITE_NAMES[site] for site in asdict(parts.spaces)} | offered
    buildings = form.some("Buildings", offered, base.buildings, 1, _spots(offered))
    workers = form.some("Workers placed this round", sites, base.workers, 2, _spots(sites))
    if len(workers) > 2:
        form.refuse(f"{game.seat_names[seat]} has only two workers (NB-3.2)")
    allowance = 0
    if "tryworks" in workers and game.options.edition == "book":
        limit = parts.buildings.tryworks.limit
        allowance = form.number("Right Whales still free to keep", base.allowance, limit)
    pile = Whales(**_counts(form, "{} landed", base.pile))
    first, second = (_ship(form, view, Vessel(seat, ship), voyages) for ship in get_args(Ship))
    return Player(
        Stock(**stock), pile, (first, second), tuple(workers[:2]), tuple(buildings), allowance
    )


def _spots(sites: dict[Any, str]) -> dict[str, Any]:
    return {f"site-{site}": site for site in sites}


def _ship(form: Form, view: View, vessel: Vessel, voyages: list[_Voyage]) -> ShipState:
    base = view.players[vessel.seat].ships[get_args(Ship).index(vessel.ship)]
    name = f"Ship {vessel.ship.upper()}"
    lay = next((space for space in _SPACES if vessel in view.track[space]), None)
    place = form.one(f"{name}, or its space at sea", _PLACES, base.berth if lay is None else lay)
    if not isinstance(place, int):
        return ShipState(_BERTHS[place], Whales())
    ahead = 0 if lay is None else view.track[lay].index(vessel)
    rank = form.number(f"{name}: rank in that space", ahead + 1, 2 * len(view.players), 1)
    voyages.append(_Voyage(place, rank, vessel))
    return ShipState("at_sea", Whales(**_counts(form, f"{name}: {{}}", base.hold)))


def _bag(form: Form, game: Game, heaps: Sequence[Whales], players: Sequence[Player]) -> Tokens:
    holds = [ship.hold for player in players for ship in player.ships]
    out = [*heaps, *holds, *(player.pile for player in players)]
    left = {}
    for kind, face in asdict(game.components.tokens).items():
        there_are = face.per_player * game.players
        problem = f"This game has only {there_are} {TOKEN_NAMES[kind]} tokens (NB-I.1)"
        left[kind] = form.spare(there_are - sum(getattr(heap, kind, 0) for heap in out), problem)
    return Tokens(**left)
