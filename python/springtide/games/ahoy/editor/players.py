"""Setting up a seat's board in Ahoy: its dice, Crew, Comrades, plans and Cargo."""

from collections import Counter
from typing import Any, get_args

from msgspec.structs import asdict, replace

from springtide.engine.form import Form
from springtide.engine.game import Game
from springtide.games.ahoy import reading
from springtide.games.ahoy.editor import sea
from springtide.games.ahoy.nouns import CARD_NAMES, FIGURE_KINDS, FIGURE_NAMES, Card
from springtide.games.ahoy.view import Marker, PlacedDie, Player, Rebels, Smuggling, SpentDie, View
from springtide.games.ahoy.words import title

CARDS: dict[Any, str] = {card: CARD_NAMES[card] for card in sorted(get_args(Card))}

_PIPS = {pips: str(pips) for pips in range(1, 7)}
_ON_A_SLOT = {0: "Empty", **_PIPS, -1: "Damaged"}
_MOST_FAME, _MOST_COMRADES, _GRID = 200, 12, 5


def board(form: Form, game: Game, view: View, owner: int, seat: int | None) -> View:
    base, parts, is_known = view.players[owner], game.components, seat in (None, owner)
    is_shared = game.options.is_teams and owner >= 2
    if is_shared:
        fame = view.players[owner - 2].fame
    else:
        fame = form.number("Fame", base.fame, _MOST_FAME, usual=parts.game.fame_to_end - 1)
    gold = form.number("Gold", base.gold, parts.game.gold_tokens)
    player = replace(base, fame=fame, gold=gold, crew=tuple(form.some("Crew", CARDS, base.crew)))
    player = _dice(form, game, view, player)
    if base.smuggling is not None:
        player = replace(player, smuggling=_smuggling(form, base.smuggling, is_known))
    if base.faction == "shellfire":
        view = _launchers(form, view)
    if base.rebels is not None:
        player = replace(player, rebels=_rebels(form, game, view, base, is_known))
    players = [player if other == owner else one for other, one in enumerate(view.players)]
    return replace(view, players=tuple(players))


def _dice(form: Form, game: Game, view: View, base: Player) -> Player:
    there_are = getattr(game.components.factions, base.faction).dice
    dice = sorted(form.some("Dice not yet placed", _PIPS, base.dice, there_are))
    slots: list[Any] = [
        slot for _, own in reading.actions(game.components, view, base) for slot in own
    ]
    slots += [card for card in base.crew if card in reading.SLOTS]
    before = {die.slot: die.value for die in base.placed} | dict.fromkeys(base.damaged, -1)
    on = {slot: form.one(title(slot), _ON_A_SLOT, before.get(slot, 0)) for slot in slots}
    in_order = dict.fromkeys(slot for slot in (*before, *slots) if slot in on)
    placed = [PlacedDie(slot, on[slot]) for slot in in_order if on[slot] > 0]
    paid = {die.card: die.value for die in base.spent}
    spent = []
    for card in dict.fromkeys([*paid, *base.crew]):
        if card in base.crew and (card in paid or getattr(game.components.cards, card).die):
            label = f"Die paid for {title(card)}"
            if value := form.one(label, {0: "None", **_PIPS}, paid.get(card, 0)):
                spent.append(SpentDie(card, value))
    aside = form.number("Dice set aside", base.set_aside, there_are)
    used = len(dice) + len(placed) + len(spent) + aside
    form.spare(there_are - used, f"{title(base.faction)} has only {there_are} dice (AH-I.7)")
    return replace(
        base,
        dice=tuple(dice[:there_are]),
        placed=tuple(placed[:there_are]),
        spent=tuple(spent[:there_are]),
        set_aside=aside,
        damaged=tuple(slot for slot in slots if on[slot] < 0),
    )


def _launchers(form: Form, view: View) -> View:
    loads = {}
    for figure in view.figures:
        if FIGURE_KINDS[figure] == "launcher":
            label = f"Comrades under {FIGURE_NAMES[figure]}"
            loads[figure] = form.number(label, view.loads.get(figure, 0), _MOST_COMRADES)
    return replace(
        view,
        loads={figure: load for figure, load in loads.items() if load},
        range=form.one("Range die", _PIPS, view.range or 1),
        united=form.flag("United We Stand was played this round", view.united),
    )


def _rebels(form: Form, game: Game, view: View, player: Player, is_known: bool) -> Rebels:
    base, parts = player.rebels, game.components
    assert base is not None
    there_are = getattr(parts.factions, player.faction).pieces.comrade.count
    ready = form.number("Ready Comrades", base.ready, there_are)
    landed = form.amounts("Comrades on Islands", sea.regions(view), base.on_islands, _MOST_COMRADES)
    loaded = sum(view.loads.values()) if player.faction == "shellfire" else 0
    problem = f"{title(player.faction)} has only {there_are} Comrades (AH-I.2)"
    supply = form.spare(there_are - ready - sum(landed.values()) - loaded, problem)
    deck = asdict(getattr(parts.plans, player.faction))
    plans: dict[Any, str] = {plan: title(plan) for plan, card in deck.items() if card.count}
    copies = max(card.count for card in deck.values())
    played = Counter(form.some("Plans played", plans, Counter(base.played).elements(), copies))
    if not is_known:
        size = form.number("Plans in hand", base.hand_size, sum(one.count for one in deck.values()))
        return Rebels(supply, ready, landed, size, None if size else {}, dict(played))
    hand = Counter(form.some("Plans in hand", plans, Counter(base.hand).elements(), copies))
    return Rebels(supply, ready, landed, hand.total(), dict(hand), dict(played))


def _smuggling(form: Form, base: Smuggling, is_known: bool) -> Smuggling:
    cargo = form.some("Cargo", CARDS, base.cargo)
    pledged = form.some("Cards pledged", CARDS, base.pledged)
    to_blue: tuple[Card, ...] | None = None
    if is_known or not pledged:
        options = {card: CARDS[card] for card in pledged}
        to_blue = tuple(form.some("Of those, pledged to Blue", options, base.pledged_to_blue or ()))
    headings: dict[Any, str] = {None: "Not yet"} | {one: one for one in reading.DIRECTIONS}
    cells = {(row, column): "Here" for row in range(_GRID) for column in range(_GRID)}
    spots = {f"reward-{row}-{column}": (row, column) for row, column in cells}
    row, column = form.one("Marker", cells, (base.marker.row, base.marker.column), spots)
    marker = Marker(row, column, form.one("It last moved", headings, base.marker.heading))
    return Smuggling(tuple(cargo), tuple(pledged), to_blue, marker, base.bonus_moves)
