"""The decisions that have no place on the table, laid out as things to choose from."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.new_bedford import agenda
from springtide.games.new_bedford import components as c
from springtide.games.new_bedford.board import art
from springtide.games.new_bedford.board.sea import token_tip
from springtide.games.new_bedford.narration import token_list
from springtide.games.new_bedford.nouns import SITE_NAMES, TOKEN_NAMES, Good, Stock, Whales
from springtide.games.new_bedford.view import Facts, View
from springtide.games.svg import at, spot, text
from springtide.games.wording import counted, listed

_COLUMNS, _ROW = 6, 66


class _Choice(NamedTuple):
    move: str
    picture: str
    caption: str
    tip: str


def choice_id(move: str) -> str:
    return f"choice-{move.replace(' ', '-')}"


def choices(game: Game, view: View, viewer: int | None) -> list[svg.Panel]:
    """A panel for the one who decides. The lot is on the table, so all see that."""
    actor, step, parts = view.agenda.actor, view.agenda.step, game.components
    if isinstance(step, agenda.Lot):
        return [_offer("Whales on sale", list(_lot(game, view)))]
    if actor is None or viewer not in (None, actor):
        return []
    facts = game.facts(view)
    match step:
        case agenda.StartingMix():
            return [_starting_mix(parts.game, facts)]
        case agenda.WarehouseBonus():
            return [_offer("Take a bonus good", list(_bonuses(parts.spaces.warehouse.bonus)))]
        case agenda.Discount():
            return [_offer(f"Save on the {SITE_NAMES[step.building]}", list(_savings(facts)))]
        case agenda.Sale():
            sales = _sales(step.good, getattr(view.players[actor].stock, step.good), facts)
            return [_offer(f"Sell {step.good} at the {SITE_NAMES[step.site]}", list(sales))]
        case agenda.Tavern():
            return [_offer("Remove Empty Seas", list(_deals(parts.buildings.tavern)))]
        case agenda.Keep():
            return [_offer(f"Keep how many {TOKEN_NAMES[step.whale]}s?", list(_keeps(step, facts)))]
    return []


def _offer(title: str, offered: list[_Choice]) -> svg.Panel:
    columns = min(max(len(offered), 3), _COLUMNS)
    step = 344 / columns
    width = step - 8
    tiles = [
        at(
            12 + index % columns * step,
            40 + index // columns * _ROW,
            spot(
                choice_id(choice.move),
                choice.tip,
                svg.halo(0, 0, width, _ROW - 8),
                svg.card(0, 0, width, _ROW - 8, "well"),
                at(width / 2, 21, choice.picture),
                text(width / 2, 47, choice.caption, 12, anchor="middle", fit=width - 6),
            ),
        )
        for index, choice in enumerate(offered)
    ]
    return svg.framed("choices", title, 44 + -(-len(tiles) // columns) * _ROW, *tiles, role="hand")


def _figure(figure: object) -> str:
    return text(0, 0, figure, 20, anchor="middle", bold=True, fit=42)


def _starting_mix(basics: c.Basics, facts: Facts) -> svg.Panel:
    rows = []
    for row, (good, price) in enumerate(asdict(basics.starting_prices).items()):
        top = 42 + row * 44
        rows += [
            at(24, top + 18, art.GOODS[good], scale=1.2),
            text(40, top + 18, f"{good} ${price}"),
        ]
        for count in range(facts.most_in_a_mix[row] + 1):
            chip = spot(
                f"start-{good}-{count}",
                f"Start with {count} {good}, worth ${count * price}.",
                svg.halo(0, 0, 34, 35),
                svg.card(0, 0, 34, 35, "well"),
                at(17, 18, _figure(count)),
            )
            rows.append(at(104 + count * 42, top, chip))
    advice = text(
        12, 182, "Choose in each row, from the top. The rest comes as money.", 12, fill="faint"
    )
    return svg.framed(
        "choices", f"Start with ${basics.starting_value} of goods", 198, *rows, advice, role="hand"
    )


def _bonuses(count: int) -> Iterator[_Choice]:
    for good in get_args(Good):
        picture = at(0, 0, art.GOODS[good], scale=1.5)
        yield _Choice(f"bonus {good}", picture, good, f"Take {count} more {good}.")


def _savings(facts: Facts) -> Iterator[_Choice]:
    for struck in facts.savings:
        picture = art.amounts(Stock(**{good: struck.count(good) for good in struck}), 46)
        yield _Choice(
            f"save {listed(struck)}", picture, "off", f"Strike {listed(struck)} from the cost."
        )


def _sales(good: Good, held: int, facts: Facts) -> Iterator[_Choice]:
    for tens in facts.tens:
        tip = f"Sell {tens * 10} to {min(tens * 10 + 9, held)} {good}."
        yield _Choice(f"sell {tens} tens of {good}", _figure(f"{tens * 10}+"), good, tip)
    for sale in facts.sales:
        count, money = sale.count, sale.money
        caption, tip = (
            (f"${money}", f"Sell {count} {good} for ${money}.")
            if count
            else ("keep", f"Keep your {good}.")
        )
        yield _Choice(f"sell {count} {good}", _figure(count), caption, tip)


def _deals(tavern: c.Tavern) -> Iterator[_Choice]:
    for count, money in enumerate(tavern.payout, start=1):
        tokens = "".join(
            at((n - (count - 1) / 2) * 34, 0, art.token("empty_sea"), scale=0.75)
            for n in range(count)
        )
        tip = f"Remove {counted(count, 'Empty Sea')} for ${money}."
        yield _Choice(f"remove {count} empty sea", tokens, f"for ${money}", tip)


def _keeps(step: agenda.Keep, facts: Facts) -> Iterator[_Choice]:
    for keep in facts.keeps:
        kept, lays, proceeds = keep.kept, keep.lays, keep.proceeds
        caption = f"pay ${lays - proceeds}" if lays > proceeds else f"get ${proceeds - lays}"
        tip = f"Keep {kept} for ${lays}, and sell {keep.sold} for ${proceeds}."
        if step.kept != Whales():
            tip += f" You are also keeping {token_list(step.kept)}, not yet paid for."
        yield _Choice(f"keep {kept} {step.whale}", _figure(kept), caption, tip)


def _lot(game: Game, view: View) -> Iterator[_Choice]:
    for whale, count in asdict(view.lot).items():
        if count:
            caption = f"{count} at ${getattr(game.components.tokens, whale).lay}"
            picture = at(0, 0, art.token(whale), scale=0.8)
            yield _Choice(f"buy {whale}", picture, caption, token_tip(game, whale))
