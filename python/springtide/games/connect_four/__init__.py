"""Connect Four: the small reference game, for 2 players."""

from pathlib import Path

from springtide.engine.title import Handicap, Title, lazy
from springtide.games.connect_four.components import Components, Options
from springtide.games.connect_four.events import AnyEvent
from springtide.games.connect_four.view import View


class ConnectFour(Title):
    id = "connect-four"
    name = "Connect Four"
    summary = "Drop discs to make four in a line. No secrets and no chance."
    credit = "Howard Wexler and Ned Strongin; Hasbro"
    has_chance = False
    openspiel_twin = "connect_four"
    opening = 2
    opening_noise = 0.3
    study_sims = (600, 2000)
    handicaps = (
        Handicap(1, 0.9),
        Handicap(1, 0.55),
        Handicap(1, 0.3),
        Handicap(1, 0.1),
        Handicap(300, 0.05),
    )
    folder = Path(__file__).parent

    options = Options
    components = Components
    view = View
    events = AnyEvent

    narrator = lazy(".narration", "ConnectFourNarrator")
    ledger = lazy(".ledger", "ConnectFourLedger")
    picture = lazy(".picture", "ConnectFourPicture")
    svg_board = lazy(".board", "ConnectFourBoard")


TITLE = ConnectFour()
