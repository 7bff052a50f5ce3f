"""Every kind of refusal gives its cause and its rule, and changes nothing."""

import pytest

import springtide as st
from tests.games.new_bedford.positions import after, after_actions, last_turn, play, position, seat

FULL = "blue a, blue b, green a"
TWO_SHIPS = {0: "red a 2R", 1: "red b 1B"}


def refusal(state, move):
    before = state.copy()
    with pytest.raises(st.IllegalMoveError) as refused:
        state.apply(move)
    assert state == before
    return str(refused.value)


def cause(state, move):
    words = refusal(state, move).partition(f" cannot play '{move}': ")[2]
    return words[: words.index("). ") + 1]


def test_a_refusal_names_the_player_the_move_the_cause_and_the_remedy():
    assert refusal(position(), "pass") == (
        "Red cannot play 'pass': a worker must be placed (NB-3.8)."
        " Legal moves: place farm, place forest, place warehouse."
    )


def test_no_move_is_made_after_the_end():
    assert "the game is over" in refusal(after_actions(round=12), "place farm")


def test_a_starting_mix_worth_too_much_is_refused():
    """Example 1; NB-2.4"""
    state = st.load("new-bedford").new_state()
    assert (
        cause(state, "start 2 food 2 wood 1 brick") == "those goods are worth more than $5 (NB-2.4)"
    )
    assert cause(state, "place farm") == "Red must now take a starting mix (NB-2.4)"


def test_a_purchase_is_refused():
    assert cause(position("$3"), "buy brick") == "only food or wood can be purchased (NB-3.3)"
    assert cause(position("$2"), "buy food") == "a purchase costs $3, and Red has $2 (NB-3.3)"
    again = cause(after(position("$6"), "buy food"), "buy wood")
    assert again == "Red has already made this worker's one purchase (NB-3.3)"


@pytest.mark.parametrize(
    ("state", "site", "words"),
    [
        (position(players=2), "inn", "the Inn is not used with 2 players (NB-2.2)"),
        (position(), "bank", "the Bank has not been built (NB-3.6)"),
        (
            position(seat(owns="mansion")),
            "mansion",
            "the Mansion is a victory building, and takes no worker (NB-3.6)",
        ),
        (
            position(seat(owns="bank"), placed="bank"),
            "bank",
            "the Bank has been used this round (NB-3.6)",
        ),
        (
            position("", seat(owns="bank")),
            "bank",
            "Red cannot pay the fee of $1 to its owner (NB-3.6)",
        ),
        (
            after(last_turn(seat(owns="inn bank")), "place inn"),
            "bank",
            "in the Inn step, workers go only to common spaces (NB-7.14)",
        ),
        (
            position("$1", seat(owns="courthouse")),
            "courthouse",
            "Red cannot pay both the fee and the cost of an unbuilt building (NB-7.13)",
        ),
        (
            position(seat(owns="tryworks"), edition="retail"),
            "tryworks",
            "Red has no Right Whale aboard a ship (NB-12.2)",
        ),
    ],
)
def test_a_closed_building_is_refused(state, site, words):
    assert cause(state, f"place {site}") == words


@pytest.mark.parametrize(
    ("site", "has", "docked", "lack"),
    [
        ("general store", "", "", "has no goods to sell (NB-4.4)"),
        ("town hall", "", "", "cannot pay for any unbuilt building (NB-4.5)"),
        ("dockyard", "", "", "has 0 of the 2 wood needed (NB-4.6)"),
        ("dockyard", "2w", "ab", "has no ship at home (NB-4.6)"),
        ("city pier", "6f", "", "has no docked ship (NB-4.7)"),
        ("city pier", "", "a", "has too little food for any open space (NB-4.7)"),
        ("dry dock", "2w 1f", "ab", "has no ship at home (NB-7.2)"),
        ("dry dock", "1w 1f", "", "has 1 of the 2 wood needed (NB-7.2)"),
        ("dry dock", "2w", "", "has too little food for any open space (NB-7.2)"),
        ("lighthouse", "", "", "has no ship at sea with an open space further out (NB-7.3)"),
        ("lumber mill", "2f", "", "has no wood to sell (NB-7.4)"),
        ("tavern", "", "", "finds no Empty Sea in the display (NB-7.6)"),
        ("tryworks", "", "", "has no ship on space 0 with a Right Whale aboard (NB-7.7)"),
        ("wharf", "1f", "", "has no docked ship (NB-7.8)"),
        ("wharf", "", "a", "has too little food for any open space (NB-7.8)"),
        ("cooperage", "", "", "has no whale aboard a ship (NB-7.12)"),
        ("courthouse", "", "", "cannot pay for any unbuilt building (NB-7.13)"),
        ("market", "", "", "has no goods to sell (NB-7.15)"),
        ("post office", "", "", "already owns it (NB-7.16)"),
    ],
)
def test_a_site_whose_action_cannot_be_carried_out_is_refused(site, has, docked, lack):
    """NB-3.7"""
    owns = "dry_dock lighthouse lumber_mill tavern tryworks wharf cooperage courthouse market"
    red = seat(has, owns=f"{owns} post_office", docked=docked)
    state = position(red, placed="dockyard city_pier")
    assert cause(state, f"place {site}") == f"Red {lack}"


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("build farm", "the Farm is not a building (NB-5.1)"),
        ("build tavern", "Blue already owns the Tavern (NB-5.1)"),
        ("build inn", "the Inn is not used with 2 players (NB-2.2)"),
        ("build mansion", "it costs 4 wood and $10, less 1 good, and Red has 3 brick (NB-5.1)"),
        ("place farm", "Red must now choose what to build (NB-5.1)"),
    ],
)
def test_a_choice_of_building_is_refused(move, words):
    state = after(position("3b", seat(owns="tavern"), players=2), "place town hall")
    assert cause(state, move) == words


def test_no_discount_is_mentioned_where_there_is_none():
    state = after(position("4b", placed="town_hall"), "place town hall")
    assert cause(state, "build cooperage") == "it costs 4 wood, and Red has 4 brick (NB-5.1)"


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("save wood", "the discount is 2 goods (NB-5.2)"),
        ("save food and wood", "the Seamen's Bethel costs only 5 wood and 5 brick (NB-5.2)"),
        ("save brick and wood", "goods are named in the order food, wood, brick (NB-D.5)"),
        (
            "save brick and brick",
            "that leaves 5 wood and 3 brick to pay, and Red has 4 wood and 5 brick (NB-5.1)",
        ),
        ("pass", "Red must now choose which goods the discount saves (NB-5.2)"),
    ],
)
def test_a_use_of_the_discount_is_refused(move, words):
    state = position(seat("4w 5b", owns="courthouse"))
    assert cause(after(state, "place courthouse", "build seamens bethel"), move) == words


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("launch 0", "ships are launched to spaces 1 to 6 (NB-6.2)"),
        ("launch 3", "space 3 already holds 3 ships (NB-6.2)"),
        ("launch 5", "space 5 costs 4 food, and Red has 3 (NB-6.2)"),
        ("pass", "Red must now choose a space to launch to (NB-6.2)"),
    ],
)
def test_a_launch_is_refused(move, words):
    state = after(position(seat("3f", docked="a"), sea={3: FULL}), "place city pier")
    assert cause(state, move) == words


@pytest.mark.parametrize(
    ("wood", "tens", "move", "words"),
    [
        (5, None, "sell 6 wood", "Red has only 5 wood (NB-D.7)"),
        (5, None, "sell 0 wood", "at least one good must be sold (NB-3.7)"),
        (5, None, "sell 1 food", "the Lumber Mill buys no food (NB-7.4)"),
        (5, None, "pass", "Red must now say how much wood to sell (NB-D.7)"),
        (
            25,
            None,
            "sell 2 tens of wood",
            "tens are named only from a holding of 60 or more (NB-D.7)",
        ),
        (63, None, "sell 5 wood", "Red has 63 wood, so names the tens first (NB-D.7)"),
        (63, None, "sell 7 tens of wood", "Red has only 63 wood (NB-D.7)"),
        (63, 0, "sell 0 wood", "at least one good must be sold (NB-3.7)"),
        (63, 6, "sell 5 wood", "the tens are chosen, so Red sells from 60 to 63 wood (NB-D.7)"),
    ],
)
def test_an_amount_to_sell_is_refused(wood, tens, move, words):
    state = after(position(seat(f"2f {wood}w", owns="lumber_mill")), "place lumber mill")
    if tens is not None:
        play(state, f"sell {tens} tens of wood")
    assert cause(state, move) == words


def test_goods_are_sold_in_the_order_food_wood_brick():
    state = after(position("2f 2w"), "place general store")
    assert cause(state, "sell 1 wood") == "Red must now say how much food to sell (NB-D.7)"


@pytest.mark.parametrize(
    ("site", "move", "words"),
    [
        ("warehouse", "pass", "Red must now choose the Warehouse's bonus good (NB-4.3)"),
        ("lighthouse", "pass", "Red must now choose the ship to move out (NB-7.3)"),
        ("tavern", "pass", "Red must now choose how many Empty Seas to remove (NB-7.6)"),
        ("tryworks", "pass", "Red must now choose the Right Whales to keep now (NB-12.2)"),
        (
            "tryworks",
            "try out 3 from ship a",
            "the Tryworks takes from 1 to 3 of the Right Whales aboard, and ship A has 2 (NB-12.2)",
        ),
    ],
)
def test_an_action_once_begun_must_be_finished(site, move, words):
    red = seat(owns="lighthouse tavern tryworks")
    state = position(red, sea=TWO_SHIPS, display="2E", edition="retail")
    assert cause(state, "launch 1") == "Red must now place a worker (NB-3.4)"
    assert cause(after(state, f"place {site}"), move) == words


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("keep 4 bowhead", "the ship has only 3 Bowhead Whales (NB-8.3)"),
        ("keep 2 bowhead", "even by selling the rest, Red can pay the lay for only 1 (NB-8.3)"),
        ("keep 1 right", "Red must now say how many Bowhead Whales to keep (NB-8.3)"),
        ("sell 1 wood", "goods are not bought or sold while a ship returns (NB-8.4)"),
    ],
)
def test_a_split_of_the_hold_is_refused(move, words):
    assert cause(after_actions(sea={0: "red a 3B 1R"}), move) == words


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("buy bowhead", "the lot has no Bowhead Whale (NB-8.5)"),
        ("buy sperm", "its lay is $8, and Blue has $3 (NB-8.5)"),
        ("buy food", "goods are not bought or sold while a ship returns (NB-8.4)"),
        ("decline", "Blue must now buy a whale from the lot or pass (NB-8.5)"),
    ],
)
def test_a_buy_from_the_lot_is_refused(move, words):
    state = after(after_actions("", "$3", sea={0: "red a 1S 1R"}), "keep 0 right")
    assert cause(state, move) == words


def test_a_draw_or_a_pick_is_refused():
    state = after_actions(sea={2: "red a"}, bag="2R 1B")
    assert cause(state, "draw sperm") == "the bag has no Sperm Whale (NB-9.2)"
    assert cause(state, "take right") == "chance must now draw a token from the bag (NB-9.2)"
    play(state, "draw right", "draw right")
    assert cause(state, "take bowhead") == "the display has no Bowhead Whale (NB-9.4)"
    assert cause(state, "pass") == "Red must now take a whale from the display or decline (NB-9.4)"
