"""Telling new games from repeats, which bots without randomness play over and over."""

from array import array
from bisect import bisect_left

_BUCKETS = 256


class Repeats:
    """The games seen so far, by their 64-bit keys. Sorted arrays take a tenth of a set's room."""

    def __init__(self) -> None:
        self.distinct = 0
        self.stale_deals = 0
        """How many deals in a row have brought no new game."""
        self._buckets = [array("Q") for _ in range(_BUCKETS)]
        self._is_new_in_deal: dict[int, bool] = {}

    def add(self, key: int) -> None:
        keys = self._buckets[key % _BUCKETS]
        place = bisect_left(keys, key)
        is_new = key not in keys[place : place + 1]
        if is_new:
            keys.insert(place, key)
            self.distinct += 1
        self._is_new_in_deal.setdefault(key, is_new)

    def end_deal(self) -> float:
        """The deal's novelty: the share of its games that no earlier deal had."""
        games, self._is_new_in_deal = self._is_new_in_deal, {}
        new = sum(games.values())
        self.stale_deals = 0 if new else self.stale_deals + 1
        return new / len(games) if games else 0.0
