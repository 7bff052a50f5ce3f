"""Tricky Tides' monsters and events, to be looked up."""

from collections.abc import Iterator

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.engine.guide import Entry, Guide
from springtide.games.tricky_tides.board.sea import POWERS, monster_tip
from springtide.games.tricky_tides.view import View


class TrickyTidesGuide(Guide):
    def lessons(self, game: Game, view: View) -> list[Entry]:
        usual = super().lessons(game, view)
        if view.event is None:
            return usual
        face = getattr(game.components.events.cards, view.event)
        text = f"This round's event goes before the usual rules. {face.text}"
        return [Entry("Events", face.name, text), *usual]

    def things(self, game: Game) -> Iterator[Entry]:
        for monster in POWERS if game.options.monsters else ():
            yield Entry("Monsters", f"The {monster}", monster_tip(monster))
        for face in asdict(game.components.events.cards).values() if game.options.events else ():
            if face is not None:
                yield Entry("Events", face.name, face.text)
