"""The strip above the map: the round, the turn and the Fame track."""

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.ahoy.board import art
from springtide.games.ahoy.components import Basics
from springtide.games.ahoy.reading import owner_of
from springtide.games.ahoy.view import View
from springtide.games.wording import counted, listed

WIDTH, HEIGHT = 720, 122

_LEFT, _LENGTH, _LEVEL = 92, 586, 74


def track(game: Game, view: View, scores: list[int]) -> str:
    basics: Basics = game.components.game
    tiles_left = max(basics.tiles_in_play - len(view.regions), 0)
    supplies = f"{counted(tiles_left, 'tile')} to find · bank {view.bank} gold"
    return (
        svg.rect(8, 8, WIDTH - 16, HEIGHT - 8, rx=8, fill="paper", stroke="rule")
        + svg.text(22, 29, _stage(game, view), 20, bold=True, serif=True, fit=440)
        + svg.text(WIDTH - 22, 29, supplies, 15, fill="faint", anchor="end")
        + _fame(game.seat_names, basics.fame_to_end, scores)
    )


def _stage(game: Game, view: View) -> str:
    if view.agenda.actor is None:
        return f"The game ended in round {view.round}"
    if not view.round:
        return "Setting up"
    due = f", {view.turn.placements} to place" if view.turn.placements else ""
    return f"Round {view.round}: {game.seat_names[view.turn.seat]}{due}"


def _fame(names: tuple[str, ...], goal: int, scores: list[int]) -> str:
    unit = _LENGTH / max(goal, *scores)
    stride = 5 if goal <= 60 else 25
    marks = [fame for fame in range(0, goal, stride) if (goal - fame) * unit > 30] + [goal]
    drawn = [
        svg.halo(18, 44, WIDTH - 36, 72, 2),
        svg.text(22, _LEVEL, "Fame", 16, bold=True),
        svg.line(_LEFT, _LEVEL, _LEFT + _LENGTH, _LEVEL, stroke="well", stroke_width=14),
        svg.path(
            "".join(f"M{_LEFT + fame * unit:.0f} {_LEVEL - 6}v12" for fame in marks),
            stroke="faint",
            stroke_width=2,
        ),
        svg.star(round(_LEFT + goal * unit), _LEVEL, "", 13),
        *(
            svg.text(round(_LEFT + fame * unit), 108, fame, 14, fill="faint", anchor="middle")
            for fame in marks
        ),
    ]
    # Ships that are close take turns above and below the line, and then make room sideways.
    lanes = {_LEVEL + 11: 0.0, _LEVEL - 13: 0.0}
    for seat in sorted(range(len(names)), key=scores.__getitem__):
        y = min(lanes, key=lanes.__getitem__)
        x = lanes[y] = max(_LEFT + scores[seat] * unit, lanes[y] + 26)
        ship = art.figure(names, owner_of(names, seat), "flagship")
        drawn.append(svg.at(round(x), y, ship, scale=0.68))
    standings = listed(f"{name} {fame}" for name, fame in zip(names, scores, strict=True))
    tip = f"Fame: {standings}. The game ends after the round in which someone reaches {goal}."
    return svg.spot("fame", tip, *drawn)
