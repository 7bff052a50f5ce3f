"""New Bedford: whaling and town building for 2 to 4 players."""

from pathlib import Path

from springtide.engine.title import Handicap, Title, lazy
from springtide.games.new_bedford.components import Components, Options
from springtide.games.new_bedford.events import AnyEvent
from springtide.games.new_bedford.view import Facts, View


class NewBedford(Title):
    id = "new-bedford"
    name = "New Bedford"
    summary = "Place workers, build a town and send ships whaling. No secrets."
    credit = "Nathaniel Levan; Dice Hate Me Games"
    opening = 6
    opening_noise = 0.2
    handicaps = (
        Handicap(1, 0.28),
        Handicap(1, 0.2),
        Handicap(1, 0.135),
        Handicap(1, 0.085),
        Handicap(1, 0.03),
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent
    facts = Facts

    narrator = lazy(".narration", "NewBedfordNarrator")
    picture = lazy(".picture", "NewBedfordPicture")
    svg_board = lazy(".board", "NewBedfordBoard")
    statistics = lazy(".statistics", "NewBedfordStatistics")
    guide = lazy(".guide", "NewBedfordGuide")
    commentator = lazy(".commentary", "NewBedfordCommentator")
    editor = lazy(".editor", "NewBedfordEditor")
    ledger = lazy(".ledger", "NewBedfordLedger")


TITLE = NewBedford()
