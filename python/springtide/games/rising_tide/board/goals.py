"""What the players are working towards: four structures, or four objectives."""

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.rising_tide.board import art, tips
from springtide.games.rising_tide.components import Components
from springtide.games.rising_tide.names import printed
from springtide.games.rising_tide.nouns import COLOURS, OBJECTIVE_COLOURS, STRUCTURES
from springtide.games.rising_tide.reading import task
from springtide.games.rising_tide.view import Facts, View

_WORDS_WIDTH = 266


def panel(game: Game, view: View, facts: Facts) -> svg.Panel:
    parts: Components = game.components
    needed: list[tuple[str, float]] = []
    optional: list[tuple[str, float]] = []
    for objective, progress in facts.objectives.items():
        words, is_met = task(parts, objective, progress), progress.is_met
        words, colour = words[0].upper() + words[1:], OBJECTIVE_COLOURS[objective]
        tip = f"{printed(objective)}. {words}. All four objectives must hold at one moment."
        name = printed(objective)
        needed.append(_goal(f"objective-{objective}", tip, art.flag(colour), name, words, is_met))
    for colour, structure in zip(COLOURS, STRUCTURES, strict=True):
        is_built = structure in view.structures
        is_needed = not game.options.objectives or f"build_{structure}" in view.objectives
        (needed if is_needed else optional).append(
            _goal(
                f"structure-{structure}",
                tips.structure(parts, structure),
                art.works(colour, True),
                printed(structure),
                "Built" if is_built else tips.price(parts, structure),
                is_built,
            )
        )
    if optional:
        needed += [(svg.text(1, 12, "Not needed to win", 13, fill="faint"), 22), *optional]
    rows, top = [], 38.0
    for drawing, height in needed:
        rows.append(svg.at(11, top, drawing))
        top += height + 6
    title = "Objectives" if game.options.objectives else "Structures"
    return svg.framed("goals", title, top + 5, *rows, note="you win with all four")


def _goal(id: str, tip: str, emblem: str, name: str, words: str, is_met: bool) -> tuple[str, float]:
    """A row, and its height."""
    lines = min(len(svg.wrap(words, _WORDS_WIDTH)), 5)
    height = 25 + 16 * lines
    drawing = svg.spot(
        id,
        tip,
        svg.halo(0, 0, 338, height, 2),
        svg.rect(0, 0, 338, height, rx=7, fill="grass" if is_met else "well"),
        svg.at(21, height / 2, emblem, scale=1.15),
        svg.text(42, 13, name, 14, bold=True, fit=_WORDS_WIDTH),
        svg.paragraph(42, 30, words, _WORDS_WIDTH, lines=lines),
        svg.at(322, height / 2, art.TICK) if is_met else "",
    )
    return drawing, height
