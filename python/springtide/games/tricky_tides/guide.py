"""Tricky Tides' monsters and events, to be looked up."""

from collections.abc import Iterator

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.guide import Entry, Guide
from springtide.games.tricky_tides.board.sea import POWERS, monster_tip


class TrickyTidesGuide(Guide):
    def things(self, game: Game) -> Iterator[Entry]:
        for monster in POWERS if game.options.monsters else ():
            yield Entry("Monsters", f"The {monster}", monster_tip(monster))
        for face in asdict(game.components.events.cards).values() if game.options.events else ():
            if face is not None:
                yield Entry("Events", face.name, face.text)
