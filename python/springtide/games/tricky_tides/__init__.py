"""Tricky Tides: trick-taking and trading for 2 to 4 players."""

from pathlib import Path

from springtide.engine.title import Handicap, Title, lazy
from springtide.games.tricky_tides.components import Components, Options
from springtide.games.tricky_tides.events import AnyEvent
from springtide.games.tricky_tides.view import Facts, View


class TrickyTides(Title):
    id = "tricky-tides"
    name = "Tricky Tides"
    summary = "Play tricks to steer a ship, and trade between islands. Hands are secret."
    credit = "Steven Aramini; Gold Seal Games and Zafty Games"
    caveat = (
        "The card faces, the orders, the mix of cubes and ten of the twelve events are"
        " Springtide's own stand-ins, since the printed ones could not be found."
        " To put in those of your box, edit the output of `springtide components tricky-tides`."
    )
    handicaps = (
        Handicap(1, 0.25),
        Handicap(1, 0.15),
        Handicap(1, 0.08),
        Handicap(1, 0.025),
        Handicap(80, 0.005),
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent
    facts = Facts

    narrator = lazy(".narration", "TrickyTidesNarrator")
    picture = lazy(".picture", "TrickyTidesPicture")
    svg_board = lazy(".board", "TrickyTidesBoard")
    statistics = lazy(".statistics", "TrickyTidesStatistics")
    guide = lazy(".guide", "TrickyTidesGuide")
    commentator = lazy(".commentary", "TrickyTidesCommentator")
    editor = lazy(".editor", "TrickyTidesEditor")
    ledger = lazy(".ledger", "TrickyTidesLedger")
    showdown = lazy(".showdown", "TrickyTidesShowdown")


TITLE = TrickyTides()
