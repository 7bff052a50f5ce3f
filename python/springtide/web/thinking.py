"""Sharing out an expert's time, so that a turn of many decisions keeps nobody waiting."""

from collections import Counter
from collections.abc import Hashable

from springtide.engine.state import State
from springtide.web.limits import THINKS_IN_A_TURN

_SHARE_OF_THE_REST = 0.25
_LEAST_SECONDS = 0.005


class ThinkingTime:
    """A share depends only on how many decisions the seat has had, so it tells no secret."""

    def __init__(self) -> None:
        self._moment: Hashable = None
        self._spent = Counter[int]()

    def share(self, state: State, seat: int, seconds: float) -> float:
        """The time for this decision, of a seat that may take so many `seconds` for one."""
        moment = state.game.title.ledger.moment(state.view(seat))
        if moment is None or moment != self._moment:
            self._moment, self._spent = moment, Counter()
        decisions, left, share = self._spent[seat], THINKS_IN_A_TURN * seconds, seconds
        for _ in range(decisions + 1):
            share = min(seconds, _SHARE_OF_THE_REST * left)
            left -= share
        self._spent[seat] += 1
        return max(share, _LEAST_SECONDS)
