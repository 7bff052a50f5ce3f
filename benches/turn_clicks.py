"""The clicks that a turn takes in the browser, with shortcuts and without.

python benches/turn_clicks.py [PLAYER]
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from statistics import mean

import springtide as st
from springtide.web.messages import Offer
from springtide.web.turns import turn


def cost(chosen: Offer, offers: Sequence[Offer]) -> int:
    """Its spots, and a button if it has none, asks, or shares them with another move."""
    alike = sum(one.clicks[: len(chosen.clicks)] == chosen.clicks for one in offers)
    return len(chosen.clicks) + (alike > 1 or chosen.asks or not chosen.clicks)


def gestures(log: st.Log, *, with_shortcuts: bool) -> Iterator[tuple[st.State, Offer, int]]:
    """Each with its clicks. A person is not asked about a chance to interrupt."""
    title, done = log.game.title, 0
    asked = [
        (state.copy(), record.move)
        for state, record in zip(log.replay(), log.records, strict=False)
        if record.actor != st.CHANCE and str(title.auto_pass(state)) != record.move
    ]
    while done < len(asked):
        state, move = asked[done]
        question = turn(state, state.actor)
        shortcuts = question.shortcuts if with_shortcuts else []
        replaced = {one.clicks for one in shortcuts}
        offers = [one for one in question.offers if one.clicks not in replaced]
        offers += shortcuts
        coming = [move for _, move in asked[done : done + 12]]
        fitting = [one for one in offers if [one.move, *one.then] == coming[: 1 + len(one.then)]]
        # Any other station that reaches the region does as well.
        plain = next(one for one in question.offers if one.move == move)
        best = min(fitting, key=lambda one: cost(one, offers) - 2 * len(one.then), default=plain)
        yield state, best, cost(best, offers)
        done += 1 + len(best.then)


def clicks_by_turn(log: st.Log, *, with_shortcuts: bool) -> Iterator[tuple[int, int]]:
    """The clicks and moves of the busiest seat in each round, trick or turn."""
    ledger = log.game.title.ledger
    made = gestures(log, with_shortcuts=with_shortcuts)
    for _, run in islice(groupby(made, lambda one: ledger.moment(one[0].view())), 1, None):
        clicks, moves = Counter[int | None](), Counter[int | None]()
        for state, offer, count in run:
            clicks[state.actor] += count
            moves[state.actor] += 1 + len(offer.then)
        yield max((clicks[seat], moves[seat]) for seat in clicks)


def main(player: str = "expert:sims=30") -> None:
    for name in ("new-bedford", "rising-tide", "tricky-tides", "ahoy"):
        logs = [st.play(st.load(name), [player] * 2, seed) for seed in range(10)]
        for with_shortcuts in (False, True):
            turns = [
                one for log in logs for one in clicks_by_turn(log, with_shortcuts=with_shortcuts)
            ]
            clicks, moves = map(mean, zip(*turns, strict=True))
            way = "with" if with_shortcuts else "without"
            print(f"{name}, {way} shortcuts: {clicks:.1f} clicks for {moves:.1f} decisions")


if __name__ == "__main__":
    main(*sys.argv[1:])
