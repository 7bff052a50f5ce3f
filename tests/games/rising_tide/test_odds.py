"""RT-17.3 to RT-17.5: the lazily drawn decks behave as really shuffled ones do.

Games are played with real decks, shuffled as at a table. Every card that comes up must be possible
by the listed odds, and over many games each kind of card must come up as often as they said.
"""

import math
import random
from collections import Counter, defaultdict

import pytest

import springtide as st
from springtide.engine.components import components_path
from springtide.games.rising_tide import TITLE
from springtide.games.rising_tide import agenda as a
from springtide.games.rising_tide import events as e
from springtide.games.rising_tide.nouns import COLOURED
from tests.games.rising_tide.positions import EVENTS, odds, position


class RealDecks:
    """Lists of cards, the top one first."""

    def __init__(self, rng):
        self.rng = rng
        cards = [*COLOURED, *COLOURED, *rng.sample(EVENTS, 8)]
        self.player = self.shuffled(cards)
        self.failure = self.shuffled(2 * COLOURED)
        self.discard, self.revealed = [], []

    def shuffled(self, cards):
        return self.rng.sample(cards, len(cards))

    def draw(self, step):
        match step:
            case a.Failure() | a.Breach():
                self.discard.append(self.failure.pop(-isinstance(step, a.Breach)))
                return self.discard[-1]
            case a.Reveal(left):
                card = self.player.pop(0)
                self.revealed.append(card)
                if left == 1:
                    self.player[:0] = sorted(self.revealed, key=lambda card: card == "storm")
                return card
        return self.player.pop(0)

    def follow(self, event):
        if isinstance(event, e.FailuresReshuffled):
            self.failure[:0], self.discard = self.shuffled(self.discard), []
        elif isinstance(event, e.DeckStacked):
            # 54 cards in 8 piles.
            cards = iter(self.player)
            piles = [[next(cards) for _ in range(size)] for size in [7] * 6 + [6] * 2]
            self.player = [card for pile in piles for card in self.shuffled([*pile, "storm"])]


class Tally:
    """For each kind of outcome, how often it came, and the mean and variance of that count."""

    def __init__(self):
        self.came, self.mean, self.variance = Counter(), defaultdict(float), defaultdict(float)

    def add(self, situation, chances, card, kind_of):
        by_kind = defaultdict(float)
        for possible, chance in chances.items():
            by_kind[situation, kind_of(possible)] += chance
        for key, chance in by_kind.items():
            self.mean[key] += chance
            self.variance[key] += chance * (1 - chance)
        self.came[situation, kind_of(card)] += 1


def quick_move(state):
    """Plays The Calm when it can, and otherwise gets on to the next draw."""
    moves = {str(move) for move in state.legal_moves()}
    wanted = ("play calm before the storm", "end actions", "pass")
    return next((move for move in wanted if move in moves), None) or min(moves)


def play_with_real_decks(game, rng, tally):
    state, decks, step, seen = game.new_state(), RealDecks(rng), a.Deal(0), Counter()
    storms, was_calm = 0, False
    while not state.is_over:
        if state.actor == st.CHANCE:
            deck = "failure" if isinstance(step, a.Failure | a.Breach) else "draw"
            chances = {
                move.split(" ", 1)[1].replace(" ", "_"): p for move, p in odds(state).items()
            }
            card = decks.draw(step)
            assert card in chances

            def kind_of(card, deck=deck):
                return (
                    card
                    if card == "storm"
                    else "event"
                    if card in EVENTS
                    else min(seen[deck, card], 2)
                )

            tally.add((type(step).__name__, min(storms, 2), was_calm), chances, card, kind_of)
            seen[deck, card] += 1
            move = f"{deck} {card}"
        else:
            move = quick_move(state)
        *events, awaiting = state.apply(move)
        step = awaiting.step
        for event in events:
            decks.follow(event)
            storms += isinstance(event, e.StormBegan)
            was_calm |= isinstance(event, e.CardRevealed)
    assert len(decks.player) == state.view().deck.size < 2


def test_the_odds_match_really_shuffled_decks_through_storms_and_the_calm(tmp_path):
    """RT-17.3, RT-17.4, RT-17.5"""
    path = tmp_path / "wet.toml"
    path.write_text(
        components_path(TITLE).read_text().replace("water_cubes = 36", "water_cubes = 120")
    )
    roles = ["carpenter", "director", "port_master", "pump_operator", "warehouse_manager"]
    game = st.load("rising-tide", players=5, storms=8, roles=roles, components=path)
    rng, tally = random.Random(1), Tally()
    for _ in range(250):
        play_with_real_decks(game, rng, tally)
    for key, mean in tally.mean.items():
        assert abs(tally.came[key] - mean) <= 4 * math.sqrt(abs(tally.variance[key])) + 1, key
    for situation in [("Reveal", 2, True), ("Draw", 2, True), ("Draw", 0, False)]:
        assert tally.came[situation, "storm"] >= 5


def test_a_draw_is_a_storm_once_in_a_pile_and_an_event_slot_is_any_unseen_event():
    """RT-17.3: 55 region cards and 3 event slots lie in piles of 11, 11, 11, 11, 10 and 10."""
    state = position(hands=[["betuwe", "little_dutch_boy"]])
    state.step("end actions")
    chances = odds(state)
    assert chances["draw storm"] == pytest.approx(1 / 11)
    assert chances["draw betuwe"] == pytest.approx(10 / 11 * 1 / 58)
    assert chances["draw delfland"] == pytest.approx(10 / 11 * 2 / 58)
    assert chances["draw new port"] == pytest.approx(10 / 11 * 3 / 58 / 13)
    assert "draw little dutch boy" not in chances
    state.step("draw storm")
    assert "draw storm" not in odds(state)
