"""Setting up a position of Tricky Tides, in which a card is about to be played."""

from collections.abc import Sequence
from typing import Any, get_args

from msgspec.structs import asdict, replace

from springtide.engine.form import Editor, Form
from springtide.engine.game import Game
from springtide.games.tricky_tides import agenda
from springtide.games.tricky_tides.nouns import SUITS, Card, Cubes, Monster, Sighting, Space
from springtide.games.tricky_tides.view import Lairs, MapSpace, Player, View
from springtide.games.wording import counted

_CARDS: dict[Any, str] = {card: card for card in get_args(Card)}
_SPACES: dict[Any, str] = {space: space for space in get_args(Space)}
_SPOTS: dict[str, Any] = {f"space-{space}": space for space in _SPACES}
_MOST_CUBES = 50


class TrickyTidesEditor(Editor):
    def is_settled(self, view: View) -> bool:
        return isinstance(view.agenda.step, agenda.Card)

    def edit(self, form: Form, game: Game, base: View, seat: int | None) -> View:
        view = _map(form, game, _round(form, game, base))
        players = [_player(form, game, view, owner, seat) for owner in range(game.players)]
        heaps = [*(laid.cubes for laid in view.map), *(player.hold for player in players)]
        view = replace(view, players=tuple(players), bag=_bag(form, game, heaps))
        return _with_trick(form, game, view)


def _round(form: Form, game: Game, base: View) -> View:
    """Here `played` leaves out the trick that is under way."""
    parts = game.components
    form.page("Round")
    down = {player.card for player in base.players}
    earlier = [card for card in base.played if card not in down]
    view = replace(
        base,
        round=form.number("Round", base.round, parts.game.rounds, 1),
        leader=form.one("Who leads this trick", dict(enumerate(game.seat_names)), base.leader),
        played=tuple(form.some("Cards of this round's earlier tricks", _CARDS, earlier)),
    )
    if game.options.events:
        deck: dict[Any, str] = {
            card: face.name for card, face in asdict(parts.events.cards).items() if face
        }
        event = form.one("This round's event", {None: "None"} | deck, base.event)
        past = [card for card in base.events_revealed if card != base.event]
        revealed = {event, *form.some("Events of earlier rounds", deck, past)}
        view = replace(view, event=event, events_revealed=tuple(c for c in deck if c in revealed))
    if game.options.monsters:
        lairs = {
            monster: form.one(f"The {monster}", _SPACES, space, _SPOTS)
            for monster, space in asdict(base.monsters).items()
        }
        view = replace(view, monsters=Lairs(**lairs))
    return view


def _map(form: Form, game: Game, base: View) -> View:
    form.page("Map")
    focus = form.one("Space", _SPACES, "a1", _SPOTS)
    sea = {laid.island for laid in base.map if laid.open_sea}
    islands = {card.id: card.name for card in game.components.islands.cards if card.id not in sea}
    laid_out, face_down = [], [laid.island for laid in base.map if laid.open_sea]
    for laid in base.map:
        form.part(laid.space, is_shown=laid.space == focus)
        label = f"What lies at {laid.space}"
        island = form.one(label, {0: "Open sea"} | islands, 0 if laid.open_sea else laid.island)
        if island == 0:
            if not face_down:
                form.refuse(f"With {game.players} players, {len(sea)} spaces are open sea (TT-2.3)")
            card = face_down.pop(0) if face_down else laid.island
            laid_out.append(MapSpace(laid.space, card, True, Cubes(), None))
            continue
        cubes = _cubes(form, laid.cubes)
        order = form.one("Order", {None: "None"} | _orders(game), laid.order)
        laid_out.append(MapSpace(laid.space, island, False, cubes, order))
    for island, name in islands.items():
        places = [laid.space for laid in laid_out if laid.island == island and not laid.open_sea]
        if len(places) > 1:
            form.refuse(f"{name} cannot lie at both {places[0]} and {places[1]} (TT-2.3)")
    return replace(base, map=tuple(laid_out))


def _orders(game: Game) -> dict[Any, str]:
    def face(card: Any) -> str:
        needs = ", ".join(f"{count} {good}" for good, count in asdict(card.needs).items() if count)
        return f"{card.value}, {card.monster}: {needs}"

    cards = sorted(game.components.orders.cards, key=lambda card: (card.value, card.monster))
    return {card.id: face(card) for card in cards}


def _cubes(form: Form, base: Cubes) -> Cubes:
    counts = asdict(base).items()
    return Cubes(*(form.number(good.title(), had, _MOST_CUBES, usual=6) for good, had in counts))


def _player(form: Form, game: Game, view: View, owner: int, seat: int | None) -> Player:
    base, hand, sighting = view.players[owner], None, None
    form.page(game.seat_names[owner])
    if owner == seat:
        hand = tuple(form.some("Hand", _CARDS, base.hand or ()))
        cards: dict[Any, str] = {card: card for card in get_args(Sighting)}
        sighting = form.one("Sighting card", cards, base.sighting or "A")
    suits: dict[Any, str] = {suit: suit for suit in get_args(Monster)}
    return Player(
        hand=hand,
        sighting=sighting,
        hand_size=len(hand or ()),
        ship=form.one("Ship", _SPACES, base.ship, _SPOTS),
        hold=_cubes(form, base.hold),
        anchors=form.number("Anchors", base.anchors, game.components.game.anchors),
        card=form.one("Card played in this trick", {None: "None"} | _CARDS, base.card),
        voids=tuple(form.some("Suits not followed this round", suits, base.voids)),
        orders=tuple(sorted(form.some("Orders delivered", _orders(game), base.orders))),
    )


def _bag(form: Form, game: Game, heaps: Sequence[Cubes]) -> Cubes:
    left = {}
    for good, there_are in asdict(game.components.cubes).items():
        out = sum(getattr(heap, good) for heap in heaps)
        left[good] = form.spare(there_are - out, f"There are only {there_are} {good} (TT-12.1)")
    return Cubes(**left)


def _with_trick(form: Form, game: Game, view: View) -> View:
    """The cards that have been played tell the trick, whose turn it is and each hand's size."""
    basics, led = game.components.game, view.players[view.leader].card
    tricks, odd = divmod(len(view.played), game.players)
    if odd or tricks >= basics.tricks_per_round:
        form.refuse(
            f"A trick has {game.players} cards and a round {basics.tricks_per_round} tricks, so the"
            f" earlier tricks cannot have {counted(len(view.played), 'card')} (TT-4.1)"
        )
    down = [player.card for player in view.players if player.card]
    if len(down) == game.players:
        form.refuse("This trick is complete; set it up before its last card (TT-4.1)")
    players = []
    for name, player in zip(game.seat_names, view.players, strict=True):
        due = max(basics.cards_dealt - tricks - (player.card is not None), 0)
        if player.hand is not None and len(player.hand) != due:
            held = len(player.hand)
            form.refuse(f"{name} must now hold {counted(due, 'card')}, not {held} (TT-12.3)")
        voids = set(player.voids)
        if led and player.card and player.card[0] != led[0]:
            voids.add(SUITS[led[0]])
        size = due if player.hand is None else len(player.hand)
        players.append(replace(player, hand_size=size, voids=tuple(sorted(voids))))
    return replace(
        view,
        trick=min(tricks + 1, basics.tricks_per_round),
        players=tuple(players),
        led=led,
        played=tuple(dict.fromkeys([*view.played, *down])),
        agenda=agenda.Awaiting((view.leader + len(down)) % game.players, 0, agenda.Card()),
    )
