"""What is still on a short terminal when a player is asked."""

from springtide.games.drawing import plain_picture
from tests.games.ahoy.positions import bluefin, play, position, shellfire, smuggler


def red_to_play():
    seats = bluefin("c3"), smuggler("a4", cargo=["pilot"]), shellfire("e2"), smuggler("b3")
    return position(*seats, turn=1)


def last_lines(state, count):
    return "\n".join(plain_picture(state, 1).splitlines()[-count:])


def test_the_map_and_the_deciding_players_board_are_nearest_the_question():
    shown = last_lines(red_to_play(), 24)
    assert all(part in shown for part in ("a1 v", "d4 FISH", "> Red Smuggler", "Pilot for skull"))


def test_the_rewards_grid_is_nearest_the_question_while_the_marker_moves():
    """AH-15.6"""
    state = red_to_play()
    play(state, "deliver pilot")
    assert "<RS>" in last_lines(state, 5)
