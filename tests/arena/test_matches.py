"""Who plays whom, and what is counted."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import springtide as st
from springtide.ai.arena import read_run, run_arena, write_report
from springtide.ai.arena.schedule import Schedule
from springtide.engine.presentation import Trait
from tests.arena.helpers import BOTS, FOUR, TEAMS

TIDE = st.load("rising-tide", players=2)


def seatings(game, players, games, teams=False):
    """Each game's deal, and a letter for the player in each seat."""
    fixtures = map(Schedule(game, list(players), teams).fixture, range(games))
    return " ".join(f"{f.deal}{''.join(players[one] for one in f.seats)}" for f in fixtures)


@pytest.mark.parametrize(
    ("game", "players", "teams", "expected"),
    [
        (FOUR, "ab", False, "0ab 0ba 1ab 1ba"),
        (FOUR, "a", False, "0aa 1aa"),
        (FOUR, "abc", False, "0ab 0ba 1ac 1ca 2bc 2cb 3ab"),
        (st.load("ahoy", players=3), "abc", False, "0abc 0cab 0bca 1acb 1bac 1cba 2abc"),
        (TEAMS, "ab", False, "0abab 0baba 1abab"),
        (TEAMS, "abcd", False, "0abcd 0dabc 0cdab 0bcda 1abcd"),
        (TEAMS, "abab", False, "0abab 0baba 1abab"),
        (TEAMS, "abcd", True, "0abab 0baba 1acac"),
        (TIDE, "ab", False, "0ab 0ba 1ab"),
        (TIDE, "aa", False, "0aa 1aa"),
        (TIDE, "ab", True, "0aa 0bb 1aa"),
        (TIDE, "abc", False, "0aa 0bb 0cc 1aa"),
    ],
)
def test_the_seats_rotate(game, players, teams, expected):
    assert seatings(game, players, len(expected.split()), teams) == expected


@pytest.mark.parametrize("game", [TEAMS, TIDE, *map(st.load, st.games())], ids=repr)
def test_sides_alternate_round_the_table(game):
    """The schedule relies on it."""
    log, sides = st.play(game, ["random"] * game.players, seed=1), game.sides
    returns = log.state_at(len(log)).returns()
    assert returns == returns[:sides] * (game.players // sides)
    assert sides == 1 or sum(returns[:sides]) == pytest.approx(1)


def test_each_deal_is_played_from_each_seat():
    """Equal players then make the same moves in every rotation, and so share the wins evenly."""
    result = run_arena(st.load("new-bedford", players=3), ["random"] * 3, 9, seed=1)
    assert [one.wins for one in result.results] == pytest.approx([3, 3, 3])


def test_the_result_is_what_the_games_in_the_archive_add_up_to():
    game, players = st.load("new-bedford"), ["random", "mcts:sims=2", "mcts:sims=3"]
    result = run_arena(game, players, 11, seed=1, archive="run.sta")
    wins, scores, seats, built, built_and_won = Counter(), {}, [0, 0], Counter(), Counter()
    for log in st.read_archive("run.sta"):
        end = log.state_at(len(log))
        for seat, name in enumerate(log.header.players):
            wins[name] += end.returns()[seat]
            seats[seat] += end.returns()[seat]
            scores.setdefault(name, []).append(end.scores()[seat])
        for _, name, seat in set(game.title.statistics.traits(end, log.events())):
            built[name] += 1
            built_and_won[name] += end.returns()[seat]
    assert (result.games, result.deals, result.cycle) == (11, 6, 6)
    assert [one.games for one in result.results] == [8, 7, 7]
    for one in result.results:
        assert (one.wins, one.scores) == (wins[one.player], Counter(scores[one.player]))
        assert one.mean_score == pytest.approx(sum(scores[one.player]) / one.games)
    assert [11 * seat.win_rate for seat in result.seats] == pytest.approx(seats)
    assert {r.name: (r.count, r.win_rate) for r in result.traits["building"]} == {
        name: (count, built_and_won[name] / count) for name, count in built.items()
    }


def test_a_round_robin_rates_the_players_in_order_of_strength(run):
    players = ["mcts:sims=30", "random", "mcts:sims=600"]
    report = json.loads(run("arena", FOUR.id, *players, "--seed", 1, "--json").out)
    middle, weak, strong = (one["rating"] for one in report["results"])
    assert report["games"] == 102
    assert weak < middle == 0 < strong


def test_a_co_operative_run_says_how_games_were_lost(run):
    result = run_arena(TIDE, ["random", "random"], 6, seed=1)
    assert (result.deals, result.defeats) == (6, {"out of water cubes": 6})
    assert sum(rate.count for rate in result.traits["role"]) == 12
    assert result.results[0].interval[1] > 0.3
    assert (result.head_to_head, result.results[0].rating) == ([], None)
    compared = run("arena", TIDE.id, "random", "mcts:sims=1", "--teams", "--games", 2).out
    assert "Lost by random: 1 (out of water cubes)." in compared
    assert "random over mcts:sims=1" in compared


def test_teammates_win_together_and_are_not_compared():
    result = run_arena(TEAMS, ["random", "mcts:sims=1"] * 2, 2, seed=1)
    wins = [one.wins for one in result.results]
    assert (wins[2:], sum(wins)) == (wins[:2], 4)
    assert [(p.first, p.second) for p in result.head_to_head] == [(0, 1), (0, 3), (1, 2), (2, 3)]


def test_a_tricky_tides_event_counts_for_whoever_delivered_most_under_it():
    from springtide.games.tricky_tides import events as e

    def delivered(seat, points):
        return e.OrderDelivered(seat, "a1", 1, e.Cubes(), points)

    game = st.load("tricky-tides", events=True)
    events = [e.EventRevealed("low_tide"), delivered(0, 5), delivered(1, 3), delivered(1, 3)]
    events += [e.RoundEnded(1), delivered(0, 9), e.RoundEnded(2)]
    kind = "event, for its round's top scorer"
    assert list(game.title.statistics.traits(game, events)) == [Trait(kind, "Low tide", 1)]


def test_sprt_stops_at_the_same_game_on_any_number_of_jobs_and_on_resuming(run):
    match = ["arena", FOUR.id, "random", "mcts:sims=200", "--sprt", "--seed", 1, "--json"]
    report = json.loads(run(*match, "--archive", "run.sta").out)
    assert report["sprt"]["verdict"] == "weaker"
    assert 10 < report["games"] == len(list(st.read_archive("run.sta"))) < 100
    assert report == json.loads(run(*match, "--jobs", 2).out)
    assert report == json.loads(run(*match, "--archive", "run.sta").out)
    assert re.search("random is not yet shown", run(*match[:-1], "--games", 4).out)


def test_an_object_that_no_module_holds_can_play():
    class Column:
        def __init__(self, place):
            self.name, self.place = f"column {place}", place

        def choose(self, state, seed):
            return state.legal_moves()[self.place]

    result = run_arena(FOUR, [Column(0), Column(-1)], 2, seed=1)
    assert [(one.player, one.wins) for one in result.results] == [("column 0", 1), ("column -1", 1)]
    assert [seat.win_rate for seat in result.seats] == [1, 0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_warning_about_the_network_is_given_once_and_kept(run, short_new_bedford, jobs):
    match = ["arena", "new-bedford", "expert:sims=1", "-o", f"components={short_new_bedford}"]
    match += ["--games", 4, "--jobs", jobs, "--archive", "run.sta", "--json", "--training", 0]
    done = run(*match)
    assert done.err.count("trained on other components") == 1
    kept = json.loads(done.out)["warnings"]
    assert sum("trained on other components" in warning for warning in kept) == 1
    assert run(*match, "--report", "out.html").out == done.out
    assert "trained on other components" in Path("out.html").read_text()


def test_a_bots_warnings_and_the_arenas_reach_the_result_and_the_report():
    result = run_arena(FOUR, [f"{BOTS}:Grumbles", "random"], 3, seed=1, archive="run.sta")
    assert result.warnings == [
        "no <opening> book",
        "Seats and rivals come out even only in a multiple of 2 games.",
    ]
    assert read_run("run.sta") == result
    write_report("out.html", result)
    assert "Warning: no &lt;opening&gt; book" in Path("out.html").read_text()


def test_games_played_over_and_over_are_no_more_evidence_than_once():
    players = [f"{BOTS}:Hasty", f"{BOTS}:Central"]
    once, often = (run_arena(FOUR, players, games, seed=1, opening=0) for games in (2, 60))
    assert (often.games, often.distinct_games, once.warnings) == (60, 2, [])
    assert "Distinct games: 2 of 60" in often.warnings[0]
    for few, many in zip(once.results, often.results, strict=True):
        assert many.wins == 30 * few.wins
        assert many.interval == pytest.approx(few.interval)
        assert many.rating_interval == pytest.approx(few.rating_interval)
        assert many.score_interval is None
    assert often.head_to_head[0].interval == pytest.approx(once.head_to_head[0].interval)
    assert often.seats[0].interval == pytest.approx(once.seats[0].interval)


def test_sprt_draws_no_verdict_from_repeats_and_gives_up_on_them():
    result = run_arena(
        FOUR, [f"{BOTS}:Hasty", f"{BOTS}:Central"], 20_000, seed=1, sprt=0.1, opening=0
    )
    assert (result.sprt.verdict, result.distinct_games, result.deals) == ("undecided", 2, 101)


@pytest.mark.parametrize("columns", [20, 40, 60, 70])
def test_a_narrow_terminal_cuts_no_number(run, monkeypatch, columns):
    def numbers(width):
        monkeypatch.setenv("COLUMNS", str(width))
        said = run("arena", "new-bedford", "random", "mcts:sims=1", "--games", 4, "--seed", 1).out
        assert "…" not in said
        return Counter(re.findall(r"[-+]?\d+\.\d%?|[-+]\d+", said))

    assert numbers(columns) == numbers(200) != Counter()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["new-bedford", "random", "random", "-o", "players=3"], 2, "has 3 sides"),
        ([FOUR.id, "random", "mtcs"], 2, "mcts"),
        ([FOUR.id, "random", "no_such_module:Bot"], 2, "cannot load the player"),
        ([FOUR.id, "random", f"{BOTS}:DiesAtOnce"], 1, "failed to start: its process ended"),
        ([FOUR.id, "random", "--sprt"], 2, "it has none"),
        ([TIDE.id, "random", "mcts", "--sprt"], 2, "--teams"),
        ([FOUR.id, "random", "random", "--lead", 0.1], 2, "a setting of --sprt"),
        ([FOUR.id, "random", "random", "--sprt", "--lead", 5], 2, "from 0.001 to 0.5"),
        ([FOUR.id, "random", "--time-limit", "nan"], 2, "the time limit"),
        ([FOUR.id, "random", "--cluster", "nonsense"], 2, "not a scheduler's address"),
        ([FOUR.id, "random", "--cluster", "nonsense", "--jobs", 2], 2, "leave out --jobs"),
        ([FOUR.id, "random", "--compare", "a.sta"], 1, "a.sta: cannot read it"),
        ([FOUR.id, "random", "--report", "no/folder.html"], 1, "cannot write"),
        ([FOUR.id, "random", "--report", "a", "--archive", "./a"], 2, "a file each"),
    ],
)
def test_a_mistake_gets_its_cause_and_exit_status(run, arguments, status, message):
    refused = run("arena", *arguments)
    assert refused.status == status
    assert message in refused.err
