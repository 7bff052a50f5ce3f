"""Setting up a position of Rising Tide, in which the active player is about to take an action."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from springtide.engine.form import Editor, Form
from springtide.engine.game import Game
from springtide.games.rising_tide import nouns as n
from springtide.games.rising_tide.agenda import Action, Actions, Awaiting
from springtide.games.rising_tide.names import printed, sides
from springtide.games.rising_tide.view import FailureDeck, Hand, Player, PlayerDeck, Supply, View

_EVENTS: tuple[n.EventCard, ...] = get_args(n.EventCard)
_COPIES = _CARDS_A_TURN = 2
_DEEPEST, _MOST_DIKES = 3, 4


class RisingTideEditor(Editor):
    def is_settled(self, view: View) -> bool:
        return isinstance(view.agenda.step, Action)

    def set_up(self, game: Game) -> View:
        """The printed board, since every deal breaks other dikes."""
        view: View = game.new_state().view()
        roles = dict.fromkeys([*game.options.roles, *get_args(n.Role)])
        players = (replace(one, role=role) for one, role in zip(view.players, roles, strict=False))
        turn = Awaiting(0, Actions(game.components.game.actions_per_turn), Action())
        return replace(view, players=tuple(players), agenda=turn)

    def edit(self, form: Form, game: Game, base: View, seat: int | None) -> View:
        view = _pieces(form, game, _turn(form, game, base))
        players = tuple(_player(form, game, view, owner) for owner in range(game.players))
        if view.agenda.phase == Actions(0) and not players[view.active].hand.events:
            form.refuse("With no action left and no event in hand, this turn is over (RT-3.1)")
        form.page("Discards")
        discard = _hand(form, "Player cards discarded", base.discard)
        known = []
        if "calm_before_the_storm" in discard.events:
            label = "Seen by The Calm Before the Storm and not yet drawn, from the top"
            known = form.some(label, _named(get_args(n.Card)), base.deck.known, _COPIES)
        view = replace(view, players=players, discard=discard, failures=_failures(form, view, base))
        return _with_deck(form, game, view, known)


def _named(things: Iterable[Any]) -> dict[Any, str]:
    return {thing: printed(thing) for thing in things}


def _spots(regions: Iterable[Any]) -> dict[str, Any]:
    return {f"region-{region}": region for region in regions}


def _regions(form: Form, label: str, options: Sequence[Any], base: Iterable[Any], most: int) -> Any:
    chosen = form.some(label, _named(options), base, most, _spots(options))
    return tuple(sorted(chosen, key=options.index))


def _land(view: View) -> list[n.Region]:
    land: list[n.Region] = [*n.COLOURED, *n.HIGH]
    return ["zuiderzee", *land] if view.zuiderzee_closed else land


def _turn(form: Form, game: Game, base: View) -> View:
    assert isinstance(base.agenda.phase, Actions)
    parts = game.components
    form.page("Turn")
    active = form.one("Whose turn it is", dict(enumerate(game.seat_names)), base.active)
    usual = parts.game.actions_per_turn
    left = form.number(
        "Actions left", base.agenda.phase.left, usual + parts.events.engineering_corps
    )
    storms = form.number("Storms so far", base.storms_begun, game.options.storms)
    structures = form.some("Structures built", _named(n.STRUCTURES), base.structures)
    objectives = []
    for colour in n.COLOURS if game.options.objectives else ():
        three = [card for card in n.OBJECTIVES if n.OBJECTIVE_COLOURS[card] == colour]
        drawn = next((card for card in three if card in base.objectives), three[0])
        objectives.append(form.one(f"The {colour} objective", _named(three), drawn))
    view = replace(
        base,
        active=active,
        storms_begun=storms,
        sea_level=parts.game.sea_level_track[storms],
        structures=tuple(structures),
        zuiderzee_closed="afsluitdijk" in structures,
        objectives=tuple(objectives),
        sandbags=form.flag("Emergency Sandbags is in effect", base.sandbags),
        agenda=Awaiting(active, Actions(left), Action()),
    )
    low = [region for region in _land(view) if region not in n.HIGH]
    label = "Under The Little Dutch Boy"
    shielded = form.one(label, {None: "None"} | _named(low), base.shielded, _spots(low))
    return replace(view, shielded=shielded)


def _pieces(form: Form, game: Game, base: View) -> View:
    land, pieces = _land(base), game.components.pieces
    low = [region for region in land if region not in n.HIGH]
    form.page("Board")
    water = form.amounts("Water", _spots(low), base.water, _DEEPEST)
    water |= {sea: base.sea_level for sea in n.SEAS if sea not in low}
    around = {
        f"region-{region}": [border for border in n.BORDERS if region in sides(border)]
        for region in (*n.SEAS, *n.COLOURED)
    }
    borders = {f"dike-{border}": border for border in n.BORDERS}
    label = "Dikes (with 0, a region loses all of its own)"
    dikes = form.amounts(label, borders, base.dikes, _MOST_DIKES, around)
    stations = _regions(form, "Pumping stations", land, base.stations, 1)
    ports = _regions(form, "Ports", land, base.ports, 1)
    population, lost = {}, 0
    if game.options.objectives:
        population = form.amounts("Population", _spots(n.COLOURED), base.population, _DEEPEST)
        limit = game.components.game.population_loss_limit
        lost = form.number("Population lost", base.population_lost, limit - 1)

    def spare(name: str, there_are: int, used: int) -> int:
        return form.spare(there_are - used, f"There are only {there_are} {name} (RT-18.1)")

    supply = Supply(
        spare("water cubes", pieces.water_cubes, sum(water.values())),
        spare("dikes", pieces.dikes, sum(dikes.values())),
        spare("population cubes", pieces.population_cubes, sum(population.values()) + lost),
    )
    placed = replace(base, water=water, dikes=dikes, stations=stations, ports=ports)
    return replace(placed, population=population, population_lost=lost, supply=supply)


def _player(form: Form, game: Game, view: View, seat: int) -> Player:
    base = view.players[seat]
    form.page(game.seat_names[seat])
    role = form.one("Role", _named(get_args(n.Role)), base.role)
    hand = _hand(form, "Hand", base.hand)
    return Player(
        role, form.one("Pawn", _named(_land(view)), base.region, _spots(_land(view))), hand
    )


def _hand(form: Form, label: str, base: Hand) -> Hand:
    regions = _regions(form, f"{label}: regions", n.COLOURED, base.regions, _COPIES)
    return Hand(regions, tuple(form.some(f"{label}: events", _named(_EVENTS), base.events)))


def _rest(form: Form, seen: Iterable[str], kind: str) -> tuple[n.Coloured, ...]:
    """The region cards of a deck that are in no other place."""
    times = Counter(seen)
    rest: list[n.Coloured] = []
    for region in n.COLOURED:
        problem = f"{printed(region)} has only two {kind} cards (RT-18.4)"
        rest += [region] * form.spare(_COPIES - times[region], problem)
    return tuple(rest)


def _failures(form: Form, view: View, base: View) -> FailureDeck:
    discard = _regions(form, "Failure cards discarded", n.COLOURED, base.failures.discard, _COPIES)
    from_the_top, layers = base.failures.layers[:0:-1], []
    for depth in range(view.storms_begun):
        storm = "the last storm" if depth == 0 else f"{depth + 1} storms ago"
        label = f"Failure cards put on top by {storm} and not drawn since, if you remember them"
        known = from_the_top[depth] if depth < len(from_the_top) else ()
        layers.append(_regions(form, label, n.COLOURED, known, _COPIES))
    bottom = _rest(form, [*discard, *(card for layer in layers for card in layer)], "failure")
    return FailureDeck(tuple(filter(None, [bottom, *reversed(layers)])), discard)


def _with_deck(form: Form, game: Game, view: View, known: Sequence[n.Card]) -> View:
    """The cards that are out tell what the deck holds, how it lies, and which turn it is."""
    basics, storms = game.components.game, game.options.storms
    hands = [view.discard, *(player.hand for player in view.players)]
    out = [card for hand in hands for card in (*hand.regions, *hand.events)]
    seen = [*out, *known]
    regions, events = _rest(form, seen, "region"), basics.events_in_deck[game.players - 2]
    for card in _EVENTS:
        form.spare(1 - seen.count(card), f"There is only one {printed(card)} card (RT-18.4)")
    shown = sum(card in _EVENTS for card in seen)
    slots = form.spare(events - shown, f"This game has only {events} events in its deck (RT-18.4)")
    dealt = game.players * basics.starting_hand[game.players - 2]
    problem = f"{dealt} cards are dealt, but hands and discards hold only {len(out)} (RT-2.3)"
    drawn = form.spare(len(out) - dealt, problem) + view.storms_begun
    if drawn % _CARDS_A_TURN:
        form.refuse(
            f"Two cards are drawn each turn, but {drawn} have left the deck since the deal, storms"
            " included; one is missing from a hand or the discards (RT-6.1)"
        )
    stacked = _COPIES * len(n.COLOURED) + events - dealt
    gone = view.storms_begun + list(known).count("storm")
    piles = _piles(form, stacked, storms, drawn + len(known), gone)
    unseen = tuple(card for card in _EVENTS if card not in seen)
    deck = PlayerDeck(tuple(known), piles, regions, slots, unseen)
    return replace(view, deck=deck, turn=drawn // _CARDS_A_TURN + 1)


def _piles(form: Form, cards: int, storms: int, drawn: int, gone: int) -> tuple[n.Pile, ...]:
    """RT-2.4: each pile has one storm, and the larger piles are on top."""
    each, larger = divmod(cards, storms)
    piles, left, least, most = [], drawn, 0, 0
    for place in range(storms):
        size = each + (place < larger) + 1
        taken = min(size, left)
        left, least, most = left - taken, least + (taken == size), most + (taken > 0)
        if taken < size:
            piles.append(n.Pile(size - taken, place >= gone))
    if not least <= gone <= most:
        due = f"{least}" if least == most else f"{least} or {most}"
        form.refuse(f"Of the first {drawn} cards drawn, {due} are storms, not {gone} (RT-2.4)")
    return tuple(reversed(piles))
