"""A New Bedford position. There are no secrets, so every seat's view is the same."""

from typing import Literal

from springtide.engine.structs import Part
from springtide.games.new_bedford.agenda import Awaiting
from springtide.games.new_bedford.nouns import Site, Stock, Tokens, Vessel, Whales


class ShipState(Part, frozen=True):
    berth: Literal["home", "docked", "at_sea"]
    hold: Whales


class Player(Part, frozen=True):
    stock: Stock
    pile: Whales
    ships: tuple[ShipState, ShipState]
    workers: tuple[Site, ...]
    """Where the workers placed this round stand."""
    buildings: tuple[Site, ...]
    allowance: int


class View(Part, frozen=True):
    round: int
    """0 while the starting mixes are chosen."""
    final_returns: bool
    players: tuple[Player, ...]
    track: tuple[tuple[Vessel, ...], ...]
    """For each space from 0 to 6, its ships from first rank."""
    returning: tuple[Vessel, ...]
    bag: Tokens
    display: Tokens
    lot: Whales
    removed: Tokens
    inn_guest: int | None
    agenda: Awaiting
