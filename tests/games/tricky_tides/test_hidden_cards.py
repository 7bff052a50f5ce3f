"""Section 11: views, resampling, and searching with what a seat knows."""

import math
import random
import re
from collections import Counter
from itertools import combinations, permutations
from statistics import fmean

import pytest

import springtide as st
from springtide.ai import Expert
from springtide.ai import player as bot
from springtide.games.tricky_tides import events as e
from springtide.games.tricky_tides.nouns import SUITS
from tests.games.tricky_tides.positions import (
    BLUE,
    CARDS,
    FULL,
    RED,
    THREE,
    TWO,
    advance,
    load,
    only,
    play,
    position,
)


def test_a_seat_sees_its_own_cards_and_only_the_size_of_other_hands():
    """TT-11.1"""
    state = position(TWO, hands=["O1 O2 O3", "W1 W2 W3"], trick=6)
    own, other = state.view(RED).players
    assert (own.hand, own.sighting) == (("O1", "O2", "O3"), "A")
    assert (other.hand, other.sighting, other.hand_size) == (None, None, 3)


def test_dealt_cards_are_redacted_and_only_the_sightings_are_shown_at_the_end():
    """TT-2.1, TT-3.1, TT-3.2, TT-11.1"""
    state = load().new_state()
    events = advance(state, lambda state: state.is_over)
    seen = state.game.redact(events, RED)
    hidden = [shown for event, shown in zip(events, seen, strict=True) if shown != event]
    assert hidden == [e.SightingDealt(BLUE, None), *[e.CardDealt(BLUE, None)] * 24]
    sighting = only(e.SightingDealt, events)[BLUE].sighting
    assert only(e.PlayerScored, seen)[BLUE].sighting == sighting
    assert state.view(RED).players[BLUE].sighting == sighting


def last_trick(sea, own, unseen, voids, hands):
    """Red holds `own` and cannot see `unseen`; every other card has been played."""
    played = " ".join(card for card in CARDS if card not in f"{own} {unseen}")
    return position(sea, hands=[own, *hands], played=played, voids=["", *voids], trick=6)


def hidden_hands(state, seat=RED):
    players = state.view().players
    return tuple(one.hand for other, one in enumerate(players) if other != seat)


def test_voids_can_force_every_hand():
    """TT-11.3, example 24"""
    hands = ["O1 O2 O3", "W1 W2 W3", "S1 S2 S3"]
    state = last_trick(FULL, "D1 D2 D3", " ".join(hands), ["shark whale", "shark"], hands)
    worlds = {hidden_hands(state.resample(RED, seed)) for seed in range(200)}
    assert worlds == {tuple(tuple(hand.split()) for hand in hands)}


def unseen_and_rivals(view, seat):
    unseen = [c for c in CARDS if c not in view.played and c not in view.players[seat].hand]
    return unseen, [one for other, one in enumerate(view.players) if other != seat]


def may_hold(rival, cards):
    return [card for card in cards if SUITS[card[0]] not in rival.voids]


def every_deal(unseen, rivals):
    if not rivals:
        yield ()
        return
    for hand in combinations(may_hold(rivals[0], unseen), rivals[0].hand_size):
        for rest in every_deal([card for card in unseen if card not in hand], rivals[1:]):
            yield hand, *rest


def is_uniform(samples, possible):
    """Pearson's chi-squared is within five standard deviations of its mean."""
    found, expected = Counter(samples), len(samples) / len(possible)
    assert set(found) <= set(possible)
    chi_squared = sum((found[one] - expected) ** 2 / expected for one in possible)
    freedom = len(possible) - 1
    return chi_squared < freedom + 5 * math.sqrt(2 * freedom)


def four_with_overlapping_voids():
    unseen, hands = "O1 O2 O3 D4 D5 S1 S2 W1 W2", ["D4 D5 S1", "O1 O2 W1", "O3 S2 W2"]
    return last_trick(FULL, "D1 D2 D3", unseen, ["octopus", "shark", "dragon"], hands), RED


def four_with_one_void():
    unseen, hands = "O1 O2 O3 O4 O5 S1 S2 W1 W2", ["O1 O2 O3", "O4 O5 W1", "S1 S2 W2"]
    return last_trick(FULL, "D1 D2 D3", unseen, ["", "", "octopus"], hands), RED


def three_with_cards_set_aside():
    unseen, hands = "O1 O2 O3 O4 O5 D4 D5 D6 S1 S2 S3 W1 W2 W3", ["D4 D5 S1", "S2 W1 W2"]
    return last_trick(THREE, "D1 D2 D3", unseen, ["octopus", "octopus dragon"], hands), RED


def two_without_voids():
    state = position(TWO, hands=["O1 O2 O3"], trick=6)
    play(state, "play O1")
    return state, BLUE


def in_the_middle_of_a_trick():
    state, _ = four_with_one_void()
    play(state, "play D1", "play O1")
    return state, 3


@pytest.mark.parametrize(
    "case",
    [
        four_with_overlapping_voids,
        four_with_one_void,
        three_with_cards_set_aside,
        two_without_voids,
        in_the_middle_of_a_trick,
    ],
)
def test_a_resample_gives_each_possible_deal_equally_often(case):
    """TT-11.3, TT-11.4"""
    state, seat = case()
    deals = list(every_deal(*unseen_and_rivals(state.view(seat), seat)))
    samples = [hidden_hands(state.resample(seat, seed), seat) for seed in range(60 * len(deals))]
    assert len(deals) > 20
    assert set(samples) == set(deals)
    assert is_uniform(samples, deals)


def test_that_test_catches_dealing_opponent_by_opponent():
    """TT-11.4"""
    state, seat = four_with_overlapping_voids()
    unseen, rivals = unseen_and_rivals(state.view(seat), seat)
    deals, rng, samples = list(every_deal(unseen, rivals)), random.Random(1), []
    while len(samples) < 60 * len(deals):
        left, hands = unseen, []
        for rival in rivals:
            if len(fitting := may_hold(rival, left)) >= 3:
                hands.append(tuple(sorted(rng.sample(fitting, 3), key=CARDS.index)))
                left = [card for card in left if card not in hands[-1]]
        if not left:
            samples.append(tuple(hands))
    assert not is_uniform(samples, deals)


def test_with_full_hands_each_card_is_placed_as_often_as_counting_says():
    """TT-11.3, TT-11.4. Blue's seven cards are among the 17 unseen that are not octopuses."""
    own = "O1 O2 D1 D2 S1 S2 W1"
    state = position(THREE, hands=[own], played="O3 D3 S3", voids=["", "octopus"], trick=2)
    unseen, _ = unseen_and_rivals(state.view(RED), RED)
    assert len(unseen) == 22
    worlds = [hidden_hands(state.resample(RED, seed)) for seed in range(4000)]
    for card in unseen:
        with_blue = 0 if card[0] == "O" else 7 / 17
        for rival, odds in enumerate([with_blue, (1 - with_blue) * 7 / 15]):
            share = sum(card in hands[rival] for hands in worlds) / len(worlds)
            assert abs(share - odds) <= 5 * math.sqrt(odds * (1 - odds) / len(worlds))


def test_sightings_are_resampled_from_the_three_unseen_whatever_was_delivered():
    """TT-11.4"""
    state = position(THREE, delivered=[(), (3, 5, 9, 16)])
    worlds = (state.resample(RED, seed).view().players for seed in range(900))
    samples = [(blue.sighting, green.sighting) for _, blue, green in worlds]
    assert is_uniform(samples, list(permutations("BCD", 2)))


def imagined_sightings(state):
    worlds = (state.imagine(RED, seed).view().players for seed in range(900))
    return [(blue.sighting, green.sighting) for _, blue, green in worlds]


def test_a_rival_is_imagined_with_the_sighting_that_pays_for_its_orders():
    """Blue's four orders show the dragon: 12 points with card B, 0 with C and 4 with D."""
    samples = imagined_sightings(position(THREE, delivered=[(), (3, 5, 9, 16)]))
    assert sum(blue == "B" for blue, _ in samples) > 0.95 * len(samples)
    assert is_uniform([green for blue, green in samples if blue == "B"], ["C", "D"])


def test_a_card_that_pays_alike_for_every_order_is_not_made_likelier_by_a_delivery(tmp_path):
    """Cards B, C and D pay alike for all four monsters, though B pays far more."""
    path = tmp_path / "flat.toml"
    text = (load().title.folder / "components.toml").read_text(encoding="utf-8")
    for card, points in ("B", 10), ("C", 1), ("D", 0):
        flat = ", ".join(f"{suit} = {points}" for suit in SUITS.values())
        text = re.sub(rf"(?m)^{card} = .*", f"{card} = {{ {flat} }}", text)
    path.write_text(text, encoding="utf-8")
    state = position(THREE, delivered=[(), (3, 5, 9, 16)], components=path)
    assert is_uniform(imagined_sightings(state), list(permutations("BCD", 2)))


def test_before_any_delivery_every_sighting_is_imagined_equally_often():
    assert is_uniform(imagined_sightings(position(THREE)), list(permutations("BCD", 2)))


def test_the_chances_of_two_rivals_add_up_though_neither_sees_the_others_sighting():
    """Each would be too hopeful if it took the other's orders to be worth an average bonus."""
    expert, totals = Expert(sims=1), []
    for seed in range(20):
        log = st.play(load(), [expert] * 2, seed)
        late = log.state_at(len(log) * 5 // 6)
        totals.append(sum(expert.chances(late, seat)[seat] for seat in (RED, BLUE)))
    assert fmean(totals) == pytest.approx(1, abs=0.06)


def race_for_the_last_order(void, components):
    """Whoever wins this last trick delivers order 33 and wins the game.

    Blue really holds only sharks, so any lead would do. Red knows only Blue's void: O1 or D1 is
    sure to win if Blue is void in its suit, and otherwise W6 is by far the likeliest.
    """
    return position(
        TWO,
        round=3,
        trick=6,
        hands=["O1 D1 W6", "S6 S7 S8"],
        played="S1 S2 S3 S4 S5 W1 W2 W3 W4 W5",
        voids=["", void],
        ships=["a1", "a1"],
        components=components,
        holds=["3 sugar, 1 coffee, 2 silk"] * 2,
        orders={"a1": 33, "b4": 29},
        delivered=[range(1, 17), range(17, 29)],
    )


@pytest.mark.parametrize("loop", ["native", "python"])
@pytest.mark.parametrize(
    ("void", "lead"), [("octopus", "play O1"), ("dragon", "play D1"), ("", "play W6")]
)
def test_mcts_finds_the_lead_that_a_known_void_makes_safe(edited, loop, void, lead):
    """TT-11.2"""
    becalmed = edited((r"^(\w\d) = .*", r"\1 = []"))  # so that a card only orders the ships
    state, searcher = race_for_the_last_order(void, becalmed), bot(f"mcts:sims=2000,loop={loop}")
    assert [str(searcher.choose(state, seed)) for seed in range(10)] == [lead] * 10
