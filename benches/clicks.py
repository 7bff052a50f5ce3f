"""The clicks that a turn takes in the browser, with shortcuts and without.

python benches/clicks.py [GAMES]
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import quantiles

import springtide as st
from springtide.web.messages import Offer
from springtide.web.turns import turn


def cost(chosen: Offer, offers: Sequence[Offer]) -> int:
    """Its spots, and a button if it has none or another move begins with the same spots."""
    alike = sum(one.clicks[: len(chosen.clicks)] == chosen.clicks for one in offers)
    return len(chosen.clicks) + (alike > 1 or not chosen.clicks)


def clicks_by_turn(log: st.Log, *, with_shortcuts: bool) -> Iterator[int]:
    """A person is not asked about a chance to interrupt, so those are left out."""
    title, counts, done = log.game.title, Counter[object](), 0
    asked = [
        (state.copy(), record.move)
        for state, record in zip(log.replay(), log.records, strict=False)
        if record.actor != st.CHANCE and str(title.auto_pass(state)) != record.move
    ]
    while done < len(asked):
        state, move = asked[done]
        question = turn(state, state.actor)
        shortcuts = question.shortcuts if with_shortcuts else []
        replaced = {(one.move, one.clicks) for one in shortcuts}
        offers = [one for one in question.offers if (one.move, one.clicks) not in replaced]
        offers += shortcuts
        coming = [move for _, move in asked[done : done + 12]]
        fitting = [one for one in offers if [one.move, *one.then] == coming[: 1 + len(one.then)]]
        plain = next(one for one in question.offers if one.move == move)
        best = min(fitting, key=lambda one: cost(one, offers) - 2 * len(one.then), default=plain)
        counts[state.actor, title.ledger.moment(state.view())] += cost(best, offers)
        done += 1 + len(best.then)
    yield from counts.values()


def main(games: int = 10) -> None:
    for name in ("new-bedford", "rising-tide", "tricky-tides", "ahoy"):
        logs = [st.play(st.load(name), ["expert:sims=30"] * 2, seed) for seed in range(games)]
        for with_shortcuts in (False, True):
            counts = [n for log in logs for n in clicks_by_turn(log, with_shortcuts=with_shortcuts)]
            low, middle, high = quantiles(counts)
            way = "with" if with_shortcuts else "without"
            print(f"{name}, {way} shortcuts: {middle:g} (quartiles {low:g} and {high:g})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
