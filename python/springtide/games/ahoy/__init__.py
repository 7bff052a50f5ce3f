"""Ahoy: an asymmetric game of exploring, battles and smuggling for 2 to 4 players."""

from pathlib import Path

from springtide.engine.title import Handicap, Title, lazy
from springtide.games.ahoy.components import Components
from springtide.games.ahoy.events import AnyEvent
from springtide.games.ahoy.options import Options
from springtide.games.ahoy.view import Facts, View


class Ahoy(Title):
    id = "ahoy"
    name = "Ahoy"
    summary = "Place dice to explore, battle and smuggle. Plans and pledges are secret."
    credit = "Greg Loring-Albright; Leder Games"
    caveat = (
        "Tiles, slots, card costs and the rewards grid were read from pictures of the components."
        " The team game's starting map is Springtide's own reading of the rulebook's words."
    )
    study_sims = (80, 160)
    handicaps = (
        Handicap(1, 0.25),
        Handicap(1, 0.13),
        Handicap(1, 0.06),
        Handicap(1, 0.01),
        Handicap(40, 0.005),
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent
    facts = Facts

    narrator = lazy(".narration", "AhoyNarrator")
    picture = lazy(".picture", "AhoyPicture")
    svg_board = lazy(".board", "AhoyBoard")
    statistics = lazy(".statistics", "AhoyStatistics")
    guide = lazy(".guide", "AhoyGuide")
    commentator = lazy(".commentary", "AhoyCommentator")
    editor = lazy(".editor", "AhoyEditor")
    ledger = lazy(".ledger", "AhoyLedger")
    showdown = lazy(".showdown", "AhoyShowdown")


TITLE = Ahoy()
