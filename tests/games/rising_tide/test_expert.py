"""`expert` plans the team's turn, with its events, trades and powers."""

import pytest

import springtide as st
from springtide.ai import player
from springtide.games.rising_tide.nouns import STRUCTURES
from tests.games.rising_tide.positions import DRY, GREEN, YELLOW, before_flow, position

SITE = "roer_en_overmaas"
LAST_TURN = {"built": STRUCTURES[:3], "storms": 6, "deck_size": 0}


def played_out(state, spec="expert:sims=3000"):
    """The moves up to the next draw or the end."""
    moves = []
    while state.actor not in (None, st.CHANCE):
        moves.append(str(player(spec).choose(state, len(moves))))
        state.step(moves[-1])
    return moves


@pytest.mark.parametrize(
    ("needed", "setting"),
    [
        pytest.param(
            "drive roer en overmaas",
            {"hands": [GREEN[:5]], "pawns": ["land_van_maas_en_waal"], "actions": 3},
            id="by road",
        ),
        pytest.param(
            "take roer en overmaas from bram",
            {"hands": [GREEN[:4], [SITE]], "pawns": [SITE, SITE], "actions": 2},
            id="by a trade",
        ),
        pytest.param(
            "play engineering corps",
            {"hands": [GREEN[:5], ["engineering_corps"]], "pawns": ["oost_brabant"], "actions": 1},
            id="by a partner's event",
        ),
        pytest.param(
            "play stormvloedseindienst",
            {
                "hands": [[*GREEN[:3], "stormvloedseindienst"], [*GREEN[3:5], "betuwe", "fryslan"]],
                "pawns": [SITE],
                "actions": 1,
            },
            id="by an event with details",
        ),
        pytest.param(
            "reclaim roer en overmaas",
            {"hands": [GREEN[:4]], "pawns": [SITE], "roles": ["sanitation_engineer"], "actions": 2},
            id="by the Sanitation Engineer",
        ),
        pytest.param(
            "ferry roer en overmaas",
            {"hands": [GREEN[:5]], "roles": ["port_master"], "actions": 3},
            id="by the Port Master",
        ),
    ],
)
@pytest.mark.parametrize("spec", ["expert:sims=3000", "expert:sims=3000,threads=2"])
def test_it_finds_the_only_way_to_win_on_the_last_turn(needed, setting, spec):
    state = position(**{"roles": ["carpenter"], **LAST_TURN, **setting})
    assert needed in played_out(state, spec)
    assert state.returns() == [1, 1]


def test_it_takes_the_shortest_of_several_wins_and_values_it_as_certain():
    state = position(hands=[GREEN[:5]], pawns=[SITE], **LAST_TURN)
    best = player("expert:sims=3000").search(state, 1).moves[0]
    assert (str(best.move), best.value) == ("build ruimte voor de rivier", 1)


def test_it_plays_the_event_without_which_the_flow_would_lose_the_game():
    """RT-14.2: the sea is about to put a cube in Walcheren, and the supply has none."""
    deep = ["noorderzijlvest", "fryslan", "kennemerland", "delfland", "voorne_putten"]
    wet = [*GREEN, *YELLOW, "wieringermeer"]
    state = before_flow(
        hands=[[], ["hoogheemraadschappen"]],
        water=dict.fromkeys(wet, 1) | dict.fromkeys(deep, 2) | {"goeree_overflakkee": 1},
        opened=["noordzee-walcheren"],
    )
    passed = state.copy()
    passed.step("pass")
    assert passed.is_over
    assert str(player("expert:sims=500").choose(state, 1)) == "play hoogheemraadschappen"


def test_it_keeps_sandbags_at_least_until_the_cards_are_drawn():
    """RT-13.3"""
    state = position(hands=[["emergency_sandbags", *GREEN[:2]]])
    assert "play emergency sandbags" not in played_out(state)


def test_a_search_that_has_nothing_more_to_find_stops_and_values_every_move():
    state = position(hands=[GREEN[:2]], actions=1)
    result = player("expert:sims=1000000").search(state, 1)
    assert len(state.legal_moves()) <= result.simulations < 100_000
    assert all(0 < report.value < 1 for report in result.moves)


@pytest.mark.parametrize("threads", [2, 3])
def test_threads_agree_with_one_search_and_with_themselves(threads):
    state = position(hands=[GREEN[:2]], roles=["carpenter"])
    alone = player("expert:sims=20000").search(state, 1)
    bot = player(f"expert:sims=20000,threads={threads}")
    together = bot.search(state, 1)
    assert together.moves[0].value == pytest.approx(alone.moves[0].value, abs=0.02)
    assert bot.search(state, 1) == together


def test_threads_divide_the_plans():
    """With a win found, nothing is sampled, so the simulations are those of the plans alone."""
    state = position(hands=[GREEN[:5]], pawns=["oost_brabant"], built=STRUCTURES[:3])
    alone, together = (
        player(f"expert:sims=10000000,threads={threads}").search(state, 1) for threads in (1, 3)
    )
    assert together.line == alone.line
    assert together.simulations < 0.75 * 3 * alone.simulations


@pytest.mark.parametrize("spec", ["expert:sims=3000", "expert:sims=3000,threads=2", "mcts"])
@pytest.mark.parametrize("event", ["hoogheemraadschappen", "engineering_corps", "delta_plan"])
def test_with_a_win_in_reach_no_searcher_stops_to_pump_or_to_play_an_event(spec, event):
    state = position(hands=[[*GREEN[:5], event]], pawns=["oost_brabant"], built=STRUCTURES[:3])
    assert played_out(state, spec) == ["drive roer en overmaas", "build ruimte voor de rivier"]


def test_a_wins_margin_is_the_cubes_and_cards_to_spare():
    """Of 36 cubes, the seas hold 4 and Board S has 7."""
    state = position(hands=[GREEN[:5]], pawns=[SITE], built=STRUCTURES[:3], deck_size=20)
    best = player("expert:sims=500").search(state, 1).moves[0]
    assert best.margin == pytest.approx(25 + 20)


def test_in_a_game_that_is_all_but_won_it_heads_for_the_win_and_keeps_its_events():
    """The site is five drives away, so the last structure is built next turn at the earliest."""
    state = position(
        built=STRUCTURES[:3],
        hands=[[*GREEN[:5], "mail_exchange"]],
        roles=["pump_operator"],
        pawns=["noorderzijlvest"],
        water=DRY,
    )
    reports = player("expert:sims=3000").search(state, 1).moves
    assert reports[0].value > 0.95
    assert len({round(report.margin, 1) for report in reports}) > 2
    moves = played_out(state)
    assert "play mail exchange" not in moves
    drives = [move for move in moves if move.startswith("drive")]
    assert len(drives) == len(set(drives))


def test_the_runners_up_of_a_hint_have_figures_of_their_own():
    log = st.play(st.load("rising-tide"), ["expert:sims=300"] * 2, seed=4)
    begun = [record.n for record in log.records if record.move[:6] in ("drive ", "build ")][:20]
    searches = [player("expert:sims=20000").search(log.state_at(n - 1), 1) for n in begun]
    assert all(len({report.margin for report in one.moves[:4]}) > 1 for one in searches)


def test_a_partners_event_is_searched_in_all_its_details_in_the_middle_of_a_turn():
    """RT-13.9: Anna needs both of Bram's green cards, and his window opens only after her drive."""
    state = position(
        hands=[GREEN[:3], [*GREEN[3:5], "betuwe", "fryslan", "stormvloedseindienst"]],
        pawns=["oost_brabant"],
        roles=["carpenter"],
        actions=2,
        **LAST_TURN,
    )
    result = player("expert:sims=20000").search(state, 1)
    assert result.moves[0].proven == 1
    for move in result.line:
        state.step(move)
    assert state.returns() == [1, 1]


def test_looking_past_the_draw_changes_the_values_of_close_plans_whatever_the_seed():
    """A failing dike leaves only a few plans, so more simulations can only be spent beyond them."""
    game, changed = st.load("rising-tide", storms=8), 0
    log = st.play(game, ["expert:sims=200"] * 2, seed=3)
    states = [log.state_at(record.n - 1) for record in log.records if record.move[:6] == "break "]
    for state in states[-12:]:
        short, long, again = (
            {report.move: report.utility for report in player(spec).search(state, seed).moves}
            for spec, seed in (
                ("expert:sims=1", 1),
                ("expert:sims=9000", 1),
                ("expert:sims=9000", 2),
            )
        )
        if not any(one.hand.events for one in state.view().players):
            assert long == again
            changed += long != short
    assert changed > 0


def test_a_search_keeps_to_its_memory():
    state = position(hands=[["delfland", *GREEN[:4]]], roles=["director"])
    assert player("expert:sims=10000000,memory=1").search(state, 1).tree_bytes <= 1_000_000
