"""Tricky Tides in a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import asdict
from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from springtide.engine.game import Game
from springtide.games.drawing import TerminalPicture
from springtide.games.tricky_tides.components import ORDERS, Components
from springtide.games.tricky_tides.narration import bonuses
from springtide.games.tricky_tides.nouns import SUITS, Cubes, Space
from springtide.games.tricky_tides.view import MapSpace, Player, View

_SEAT_STYLES = ("bold red", "bold blue", "bold green", "bold yellow")
_GOOD_STYLES = {"sugar": "", "coffee": "yellow", "silk": "magenta", "spice": "red", "gold": "bold"}
_COLUMNS = 3
_CELL_WIDTH = 24
# A card's compass: the heading at each place, and the stroke that shows it lit.
_ROSE = (
    (("NW", "\\"), ("N", "|"), ("NE", "/")),
    (("W", "-"), ("", ""), ("E", "-")),
    (("SW", "/"), ("S", "|"), ("SE", "\\")),
)


class TrickyTidesPicture(TerminalPicture):
    def draw(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        # A short terminal loses the top first, so what a decision needs least goes there.
        return Group(
            _key(game.components, view),
            _heading(game, view),
            _map(game, view),
            *_event(game.components, view),
            _players(game, view, scores),
            *_trick(game, view),
            *_secrets(game, view),
        )


def _seat(game: Game, seat: int) -> Text:
    return Text(game.seat_names[seat], style=_SEAT_STYLES[seat])


def _cubes(cubes: Struct) -> Text:
    """`2Su 1Go`."""
    counts = asdict(cubes).items()
    heaps = [Text(f"{n}{good[:2].title()}", _GOOD_STYLES[good]) for good, n in counts if n]
    return Text(" ").join(heaps) or Text("-")


def _initial(monster: str) -> str:
    return monster[0].upper()


def _heading(game: Game, view: View) -> Text:
    parts: Components = game.components
    if view.agenda.actor is None:
        stage = "The game is over"
    elif view.trick:
        stage = (
            f"Round {view.round} of {parts.game.rounds},"
            f" trick {view.trick} of {parts.game.tricks_per_round}"
        )
    else:
        stage = "Preparing the round" if view.round else "Setup"
    seen = sum(len(player.orders) for player in view.players)
    seen += sum(space.order is not None for space in view.map)
    return Text.assemble(
        (stage, "bold"), "   Bag: ", _cubes(view.bag), f"   Orders left: {ORDERS - seen}"
    )


def _event(parts: Components, view: View) -> Iterator[Text]:
    if view.event:
        face = parts.event(view.event)
        yield Text.assemble((f"{face.name}: ", "bold cyan"), face.text)


def _map(game: Game, view: View) -> Table:
    cells = [_space(game, view, laid) for laid in view.map]
    cells += [_ruled(Text(space, "dim")) for space in get_args(Space)[len(cells) :]]
    table = Table(box=box.SQUARE, show_header=False, show_edge=False, pad_edge=False)
    for _ in range(_COLUMNS):
        table.add_column(width=_CELL_WIDTH, overflow="fold")
    for start in range(0, len(cells), _COLUMNS):
        table.add_row(*cells[start : start + _COLUMNS])
    return table


def _ruled(title: Text) -> Text:
    """A space's first line, which also parts it from the space above."""
    room = _CELL_WIDTH - title.cell_len - 1
    return Text.assemble(title, (" " + "─" * room, "dim")) if room > 0 else title


def _space(game: Game, view: View, laid: MapSpace) -> Text:
    parts: Components = game.components
    visitors = [_seat(game, n) for n, one in enumerate(view.players) if one.ship == laid.space]
    lairs = asdict(view.monsters).items()
    visitors += [Text(name.upper(), "reverse") for name, lair in lairs if lair == laid.space]
    if laid.open_sea:
        lines = [Text.assemble((laid.space, "bold"), (" ~ open sea ~", "cyan")), Text(), Text()]
    else:
        island = parts.island(laid.island)
        lines = [
            Text.assemble((laid.space, "bold"), f" {island.name} ", (f"({island.stock})", "dim")),
            Text.assemble(("has ", "dim"), _cubes(laid.cubes)),
            Text("no order", "dim"),
        ]
        if laid.order is not None:
            order = parts.order(laid.order)
            pay = f" = {order.value} {_initial(order.monster)}"
            lines[2] = Text.assemble(("buys ", "dim"), _cubes(order.needs), (pay, "bold"))
        elif view.round == 0:
            lines[2] = Text(f"{island.port} port" if island.port else f"{island.monster}'s home")
    return Text("\n").join([_ruled(lines[0]), *lines[1:], Text(" ").join(visitors)])


def _key(parts: Components, view: View) -> Text:
    sizes = parts.events.barter_bundles if view.event == "barter" else parts.bundles
    bundles = " or ".join(f"{size}{good[:2].title()}" for good, size in asdict(sizes).items())
    suits = " ".join(f"{letter}={suit}" for letter, suit in SUITS.items())
    return Text(
        f"Su=sugar Co=coffee Si=silk Sp=spice Go=gold   {suits}\n"
        "(4) is an island's stock; = 7 W pays 7 points and shows the whale. North is up.\n"
        f"In a delivery, {bundles} stands in for any one cube.",
        "dim",
    )


def _players(game: Game, view: View, scores: list[int]) -> Table:
    parts: Components = game.components
    table = Table("", box=None, header_style="bold underline", pad_edge=False)
    table.add_column("Points", justify="right")
    for heading in (f" Hold (of {parts.game.hold_limit})", "Anchors", "Orders", "Card", "Out of"):
        table.add_column(heading)
    for seat, player in enumerate(view.players):
        shown = Counter(parts.order(order).monster for order in player.orders)
        table.add_row(
            Text("> " if seat == view.agenda.actor else "  ") + _seat(game, seat),
            str(scores[seat]),
            Text(f" {sum(asdict(player.hold).values())}: ") + _cubes(player.hold),
            str(player.anchors),
            " ".join(f"{shown[suit]}x{key}" for key, suit in SUITS.items() if shown[suit]) or "-",
            f"{player.card} led" if player.card and player.card == view.led else player.card or "-",
            " ".join(map(_initial, player.voids)) or "-",
        )
    return table


def _trick(game: Game, view: View) -> Iterator[Text]:
    if view.sailing_order:
        ships = Text(", ").join(_seat(game, seat) for seat in view.sailing_order)
        yield Text.assemble("Won by ", _seat(game, view.leader), ". Sailing order: ", ships)
    if view.spout != Cubes():
        yield Text.assemble("The whale holds ", _cubes(view.spout))
    if view.played:
        yield Text(f"Played this round: {' '.join(view.played)}", "dim")


def _secrets(game: Game, view: View) -> Iterator[RenderableType]:
    """The hands and sighting cards that the view shows."""
    is_one_seats = sum(player.hand is not None for player in view.players) == 1
    for seat, player in enumerate(view.players):
        if player.sighting:
            pays = bonuses(game.components, player.sighting)
            yield Text.assemble(_seat(game, seat), f"'s sighting {player.sighting}: {pays}")
        if is_one_seats and player.hand is not None:
            yield from _compasses(game.components, player)
        elif player.hand:
            yield Text(f"Hand: {' '.join(player.hand)}")


def _compasses(parts: Components, player: Player) -> Iterator[Table]:
    cards = [(card, str(card)) for card in player.hand or ()]
    if player.card:
        cards.append((player.card, f"{player.card} (played)"))
    if cards:
        row = Table.grid(padding=(0, 3))
        row.add_row(*(_compass(label, getattr(parts.navigation, card)) for card, label in cards))
        yield row


def _compass(label: str, lit: Sequence[str]) -> Text:
    rows = (
        " ".join(stroke if heading in lit else " " if heading else "o" for heading, stroke in row)
        for row in _ROSE
    )
    return Text.assemble((f" {label}\n", "bold"), "\n".join(rows))
