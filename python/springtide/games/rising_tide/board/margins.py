"""What is printed round the map: the turn, the sea level, the supplies and the key."""

from functools import cache

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.rising_tide import agenda
from springtide.games.rising_tide.board import art
from springtide.games.rising_tide.components import Components
from springtide.games.rising_tide.narration import ENDINGS
from springtide.games.rising_tide.view import View

_WIDTH = 268
_SCARCE = 6
"""With no more water cubes than this, the supply carries a warning."""


def cartouche(game: Game, view: View, moment: str) -> str:
    supplies = _supplies(game, view)
    height = 262 + (len(supplies) + 1) // 2 * 46
    return svg.at(
        12,
        12,
        svg.rect(0, 0, _WIDTH, height, rx=10, fill="paper", stroke="rule"),
        _turn(game, view, moment),
        svg.at(14, 100, _sea_level(game, view)),
        svg.at(14, 188, _water(game.components, view)),
        *(svg.at(14 + n % 2 * 124, 256 + n // 2 * 46, one) for n, one in enumerate(supplies)),
    )


def _turn(game: Game, view: View, moment: str) -> str:
    if view.ending:
        return svg.paragraph(
            14, 48, ENDINGS[view.ending], 240, 18, lines=4, bold=True, centred=True
        )
    if not view.turn:
        return svg.text(14, 48, "Setting up", 24, bold=True, serif=True)
    names, phase = game.seat_names, view.agenda.phase
    lines = [
        svg.pawn(26, 28, art.seat_colour(view.active), svg.seat_mark(names, view.active), 32),
        svg.text(
            48, 28, f"Turn {view.turn}: {names[view.active]}", 24, bold=True, serif=True, fit=206
        ),
        svg.text(14, 60, moment[0].upper() + moment[1:], 18, fit=240),
    ]
    if isinstance(phase, agenda.Actions):
        step = min(20, 110 / max(phase.left, 1))
        lines += (
            svg.circle(246 - n * step, 60, 7, fill="gold", stroke="edge") for n in range(phase.left)
        )
    if view.sandbags:
        lines.append(svg.text(14, 82, "Sandbags: no dikes fail", 16, fill="accent", bold=True))
    return "".join(lines)


def _sea_level(game: Game, view: View) -> str:
    track = game.components.game.sea_level_track[: game.options.storms + 1]
    step = 240 // len(track)
    steps = []
    for storms, level in enumerate(track):
        is_now, high = storms == view.storms_begun, 14 + 8 * level
        colour = "blue" if is_now else "well" if storms < view.storms_begun else "shallows"
        steps += [
            svg.rect(
                storms * step,
                72 - high,
                step - 2,
                high,
                rx=3,
                fill=colour,
                stroke="ink" if is_now else "rule",
                stroke_width=2.5 if is_now else None,
            ),
            svg.text(
                (storms + 0.5) * step - 1,
                60,
                level,
                16,
                fill="white" if is_now else "faint",
                anchor="middle",
                bold=is_now,
            ),
        ]
    storms_seen = f"{view.storms_begun} of {game.options.storms}"
    return svg.spot(
        "sea-level",
        f"The sea level is {view.sea_level}: each sea holds that many cubes, and that many failure"
        f" cards are drawn each turn. Each storm moves it one step; {storms_seen} have struck.",
        svg.halo(0, 0, 240, 72),
        svg.text(0, 10, f"Sea level {view.sea_level}", 18, bold=True),
        svg.text(240, 10, f"storms {storms_seen}", 16, fill="faint", anchor="end"),
        *steps,
    )


def _water(parts: Components, view: View) -> str:
    left = view.supply.water
    is_scarce = left <= _SCARCE
    return svg.spot(
        "supply-water",
        f"Water cubes in the supply: {left}. You lose if one is needed and there is none.",
        svg.halo(0, 0, 240, 52),
        svg.at(11, 14, art.WATER, scale=1.2),
        svg.text(30, 14, "Water supply" + ": low!" * is_scarce, 18, bold=True),
        svg.text(
            240, 14, left, 26, fill="warning" if is_scarce else "ink", anchor="end", bold=True
        ),
        svg.rect(0, 34, 240, 14, rx=4, fill="well", stroke="rule"),
        svg.rect(0, 34, 240 * left / parts.pieces.water_cubes, 14, rx=4, fill="blue"),
    )


def _supply(id: str, piece: str, amount: object, label: str, tip: str) -> str:
    label = label.removesuffix("s") if amount == 1 else label
    return svg.spot(
        f"supply-{id}",
        tip,
        svg.halo(0, 0, 116, 38, 2),
        svg.rect(0, 0, 116, 38, rx=7, fill="well"),
        svg.at(19, 19, piece),
        svg.text(39, 12, amount, 18, bold=True, fit=72),
        svg.text(39, 28, label, 14, fill="faint", fit=74),
    )


def _supplies(game: Game, view: View) -> list[str]:
    parts: Components = game.components
    paid = "for an action and the card of your region"
    supplies = [
        _supply(
            "port",
            art.PORT,
            parts.pieces.ports - len(view.ports),
            "ports",
            f"Ports left. Build one {paid}. Anyone can return to a port in one action.",
        ),
        _supply(
            "station",
            art.STATION,
            parts.pieces.stations - len(view.stations),
            "stations",
            f"Pumping stations left. Build one {paid}. In every turn, a station in a wet region"
            " removes a cube from there, or from a wet region linked to it by open borders.",
        ),
        _supply(
            "dike",
            svg.at(0, 0, art.dikes(1, -30), scale=0.8),
            view.supply.dikes,
            "dikes",
            "Dikes left. Build one for an action, on a border of your region if that is dry. With"
            " none left, one is moved from elsewhere.",
        ),
    ]
    if game.options.objectives:
        limit = parts.game.population_loss_limit
        supplies += [
            _supply(
                "population",
                art.PEOPLE,
                view.supply.population,
                "population",
                "Population cubes left. As an action, discard up to 3 cards of your region's colour"
                " to add as many there. A region holds 3 cubes in all.",
            ),
            _supply(
                "lost",
                art.threat(1),
                f"{view.population_lost} of {limit}",
                "people lost",
                f"Water drives population out of a full region. You lose when {limit} have gone.",
            ),
        ]
    return supplies


@cache
def key(has_objectives: bool) -> str:
    entries = [
        (art.dikes(1), "dike"),
        (art.dikes(0), "no dike"),
        (art.WATER, "water"),
        (art.PORT, "port"),
        (art.STATION, "station"),
        (art.works("purple", False), "site"),
        (art.threat(1), "can fail next"),
        (
            art.HILLS,
            "high land",
        ),
        *[(art.flag("purple"), "objective")] * has_objectives,
    ]
    return svg.at(
        290,
        946,
        svg.rect(0, 0, 400, 86, rx=10, fill="paper", stroke="rule"),
        *(
            svg.at(26 + (0, 142, 268)[n % 3], 17 + n // 3 * 26, piece, svg.text(22, 0, words, 15))
            for n, (piece, words) in enumerate(entries)
        ),
    )
