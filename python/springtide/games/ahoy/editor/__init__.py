"""Setting up a position of Ahoy, in which a seat is about to place a die or end its turn."""

from msgspec.structs import replace

from springtide.engine.form import Editor, Form
from springtide.engine.game import Game
from springtide.games.ahoy import agenda
from springtide.games.ahoy.editor import players, sea
from springtide.games.ahoy.view import Turn, View


class AhoyEditor(Editor):
    def is_settled(self, view: View) -> bool:
        return view.agenda.steps == (agenda.Turn(),)

    def edit(self, form: Form, game: Game, base: View, seat: int | None) -> View:
        view = sea.tiles(form, game, _turn(form, game, base))
        for owner in range(game.players):
            form.page(game.seat_names[owner])
            view = players.board(form, game, sea.figures(form, game, view, owner), owner, seat)
        there_is, held = game.components.game.gold_tokens, sum(one.gold for one in view.players)
        bank = form.spare(there_is - held, f"There is only {there_is} gold (AH-I.1)")
        return replace(view, bank=bank)


def _turn(form: Form, game: Game, base: View) -> View:
    parts = game.components
    form.page("Turn")
    round = form.number("Round", base.round, parts.caps.rounds, 1)
    active = form.one("Whose turn it is", dict(enumerate(game.seat_names)), base.turn.seat)
    usual = parts.game.dice_per_turn
    is_same = (round, active) == (base.round, base.turn.seat)
    turn = base.turn if is_same else Turn(active, usual, (), 0, 0, ())
    owed = form.number("Dice still to place in this turn", turn.placements, usual)
    return replace(
        base,
        round=round,
        turn=replace(turn, placements=owed),
        market=tuple(form.some("The Market", players.CARDS, base.market)),
        boxed=tuple(form.some("Cards boxed face up", players.CARDS, base.boxed)),
        agenda=agenda.Awaiting(active, (agenda.Turn(),)),
    )
