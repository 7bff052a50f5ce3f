"""The battle or the victory that is being settled."""

from springtide.games import svg
from springtide.games.ahoy import agenda
from springtide.games.ahoy.board import art
from springtide.games.ahoy.nouns import FIGURE_KINDS, FIGURE_OWNERS, Figure
from springtide.games.ahoy.view import View
from springtide.games.ahoy.words import title

_RULE = (
    "Each side rolls a die and adds its bonus. Turning a die on Cannons down adds the pips that it"
    " loses. The higher total wins, and the attacker wins a tie."
)


def panel(names: tuple[str, ...], view: View) -> svg.Panel | None:
    for step in reversed(view.agenda.steps):
        if isinstance(step, agenda.Battle):
            left = _side(names, step.attacker.figure, "attacks") + _total(step.attacker)
            right = _side(names, step.defender.figure, "defends") + _total(step.defender)
            height, note = 152, "the attacker wins a tie"
        elif isinstance(step, agenda.Victory):
            left, right = (
                _side(names, step.figure, "has won"),
                _side(names, step.beaten, "is beaten"),
            )
            height, note = 112, ""
        else:
            continue
        scene = svg.spot(
            "battle",
            _RULE,
            svg.halo(11, 38, 338, height - 48),
            svg.at(90, 38, left),
            svg.at(180, 62, art.BURST, scale=1.6),
            svg.at(270, 38, right),
        )
        return svg.framed(
            "battle", f"Battle on {step.space}", height, scene, role="hand", note=note
        )
    return None


def _side(names: tuple[str, ...], figure: Figure, doing: str) -> str:
    owner, kind = FIGURE_OWNERS[figure], FIGURE_KINDS[figure]
    words = f"{title(owner)} {title(kind)} {doing}"
    return svg.at(0, 24, art.figure(names, owner, kind)) + svg.text(
        0, 58, words, anchor="middle", fit=164
    )


def _total(fighter: agenda.Fighter) -> str:
    if not fighter.roll:
        dice = "two dice" if fighter.secret_weapon else "a die"
        return svg.text(0, 88, f"{dice} + {fighter.bonus}", 17, anchor="middle", bold=True)
    total = f"+ {fighter.bonus} = {fighter.roll + fighter.bonus}"
    return svg.die(-36, 88, fighter.roll) + svg.text(-16, 88, total, 17, bold=True)
