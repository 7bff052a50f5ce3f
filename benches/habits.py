"""How `expert` plays against itself: `python benches/habits.py GAME GAMES BUDGET [KEY=VALUE...]`.

It prints how well its shown chances match the results, whether they drift along its own line, how
varied its openings are, and counts of some moves that only one game has. The budget is a number of
simulations, or else such as `time=0.003`.
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean, stdev
from typing import NamedTuple

import springtide as st
from springtide.ai import player
from springtide.ai.arena import wilson_interval
from springtide.ai.calibration import by_side
from springtide.ai.training.forecasts import forecast_game

SEED = 2026
OPENING_MOVES = 20
ANY_DIE = {"sail", "deploy", "whale song", "repair", "sailor", "trawler", "shipwright"}
"""Ahoy's actions whose effect does not depend on the die."""
BATTLE_PLANS = {"plan secret weapon", "plan weapons cache", "plan close call"}


class Turn(NamedTuple):
    actor: int
    move: str
    legal: list[str]
    chance: float | None
    """What a hint would have shown the actor."""
    result: float | None
    """The actor's return, with the luck of all later draws taken out."""
    events: list


def self_play(game, bot, number):
    state, turns = game.new_state(), []
    moves, forecasts = forecast_game(game, bot, SEED * 10**6 + number)
    by_number = {forecast.number: forecast for forecast in forecasts}
    for move in moves:
        actor, legal, chance, result = state.actor, [], None, None
        if forecast := by_number.get(len(turns)):
            legal = [str(one) for one in state.legal_moves()]
            chance, result = forecast.chance, forecast.result
            if not forecast.is_proven:
                chance = bot.shown(game, by_side(chance, game.sides))[0]
        turns.append(Turn(actor, str(move), legal, chance, result, state.apply(move)))
    return turns, state


def calibration(games):
    """By tenths: the result less the shown chance, its standard error, and the games behind it."""
    tenths = defaultdict(lambda: defaultdict(list))
    for number, (turns, _) in enumerate(games):
        for turn in turns:
            if turn.chance is not None:
                tenths[min(int(10 * turn.chance), 9)][number].append(turn.result - turn.chance)
    cells = []
    for tenth, by_game in sorted(tenths.items()):
        count = sum(map(len, by_game.values()))
        gap = sum(map(sum, by_game.values())) / count
        scatter = sum((sum(errors) - gap * len(errors)) ** 2 for errors in by_game.values())
        cells.append(
            f"{10 * tenth}%: {100 * gap:+.1f} ±{100 * scatter**0.5 / count:.1f} ({len(by_game)})"
        )
    return " | ".join(cells)


def drift(games):
    """From the first to the last of a run of one seat's choices, with no draw between."""
    changes = []
    for turns, _ in games:
        runs = [[turns[0]]]
        for before, turn in pairwise(turns):
            if turn.actor != before.actor:
                runs.append([])
            runs[-1].append(turn)
        shown = ([turn.chance for turn in run if turn.chance is not None] for run in runs)
        changes += [100 * (chances[-1] - chances[0]) for chances in shown if len(chances) > 1]
    if len(changes) < 2:
        return "no runs"
    slides = fmean(change < -10 for change in changes)
    return f"mean {fmean(changes):+.2f}, deviation {stdev(changes):.1f}, {slides:.2%} fall by 10"


def new_bedford(games):
    turns = [turn for played, _ in games for turn in played]
    built = Counter(turn.move[6:] for turn in turns if turn.move.startswith("build "))
    declined = sum(turn.move == "decline" for turn in turns)
    early = 0
    for played, _ in games:
        kinds = [type(event).__name__ for turn in played for event in turn.events]
        early += "ShipCameHome" in kinds[: kinds.index("FinalReturnsBegan")]
    shares = ", ".join(f"{name} {count / len(games):.0%}" for name, count in built.most_common())
    return (
        f"built: {shares}; a ship returns before the end in {early / len(games):.0%};"
        f" {declined / len(games):.2f} whales declined a game"
    )


def ahoy(games):
    counts = Counter(dict.fromkeys(["dice turned for nothing", "plans declined"], 0))
    for turns, _ in games:
        for before, turn in pairwise(turns):
            unturned = turn.move.partition(" to ")[0]
            is_paid = turn.move.startswith("die ") and unturned != turn.move
            # A lower Sail die leaves the Blackfish room for another.
            is_lowered = is_paid and before.move == "sail" and turn.move[-1] < unturned[-1]
            if is_paid and unturned in turn.legal and before.move in ANY_DIE and not is_lowered:
                counts["dice turned for nothing"] += 1
            # A plan that has yet to do anything has only its own event, and the wait for a move.
            is_idle = before.move.startswith("plan ") and len(before.events) <= 2
            if is_idle and turn.move == "pass" and before.move not in BATTLE_PLANS:
                counts["plans declined"] += 1
            counts["exchanges proposed"] += turn.move == "exchange"
            counts["plans played"] += turn.move.startswith("plan ")
    return ", ".join(f"{count / len(games):.2f} {name}" for name, count in counts.items())


def rising_tide(games):
    ends = [end for _, end in games]
    lost = [end.view() for end in ends if not end.returns()[0]]
    low, high = wilson_interval(len(ends) - len(lost), len(ends))
    held = Counter(card for view in lost for one in view.players for card in one.hand.events)
    with_events = sum(any(one.hand.events for one in view.players) for view in lost)
    by_roles = defaultdict(list)
    for end in ends:
        by_roles["+".join(sorted(one.role for one in end.view().players))].append(end.returns()[0])
    teams = sorted(by_roles.items(), key=lambda team: fmean(team[1]))
    roles = ", ".join(f"{names} {sum(wins):.0f}/{len(wins)}" for names, wins in teams)
    return (
        f"wins {1 - len(lost) / len(ends):.1%} ({low:.1%} to {high:.1%}) of {len(ends)};"
        f" lost by {dict(Counter(view.ending for view in lost))};"
        f" {with_events} losses with an event in hand: {dict(held)};"
        f" {fmean(shuttles(turns) for turns, _ in games):.3f} shuttles a game; by roles: {roles}"
    )


def shuttles(turns):
    """How often a pawn drives back to where it was in the same turn, with nothing done since."""
    count, trail = 0, []
    for turn in turns:
        if turn.move.startswith("drive "):
            moved = turn.events[0]
            trail.append(moved.origin)
            count += moved.region in trail
        elif turn.move != "pass":
            trail = []
    return count


PARTICULARS = {"new-bedford": new_bedford, "ahoy": ahoy, "rising-tide": rising_tide}


def main(name, count, budget, *options):
    pairs = (option.partition("=") for option in options)
    settings = {key: json.loads(value) for key, _, value in pairs}
    bot = player(f"expert:sims={budget}" if budget.isdecimal() else f"expert:{budget}")
    factions = settings.pop("line_ups", [None])
    line_ups = [st.load(name, **settings, **({"factions": one} if one else {})) for one in factions]
    games = [self_play(line_ups[n % len(line_ups)], bot, n) for n in range(int(count))]
    decisions = ([turn.move for turn in turns if turn.actor != st.CHANCE] for turns, _ in games)
    openings = Counter(tuple(moves[:OPENING_MOVES]) for moves in decisions)
    print(f"result less shown chance, by tenths: {calibration(games)}")
    print(f"drift in points: {drift(games)}")
    print(f"the commonest opening: {max(openings.values()) / len(games):.1%} of games")
    print(f"mean winning score: {fmean(max(end.scores()) for _, end in games):.1f}")
    if particular := PARTICULARS.get(name):
        print(particular(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
