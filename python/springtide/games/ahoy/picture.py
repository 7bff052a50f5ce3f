"""Ahoy in a terminal: the map, the regions, the Market and each player's board."""

from collections.abc import Iterator

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from springtide.engine.game import Game
from springtide.games.ahoy import agenda, chart, reading
from springtide.games.ahoy.components import Components
from springtide.games.ahoy.nouns import (
    FIGURE_KINDS,
    FIGURE_NAMES,
    FIGURE_OWNERS,
    Card,
    Figure,
    Region,
)
from springtide.games.ahoy.view import Facts, LaidTile, Player, Rebels, Smuggling, View
from springtide.games.ahoy.words import FLAGS, REWARDS, title, titles
from springtide.games.drawing import TerminalPicture
from springtide.games.wording import counted


class AhoyPicture(TerminalPicture):
    def draw(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        """It outgrows a terminal, so what the decision needs comes last, next to the question."""
        parts: Components = game.components
        facts = game.facts(view)
        boards = {
            seat: Group(*_player(game, view, facts, seat, fame)) for seat, fame in enumerate(scores)
        }
        own = [boards.pop(view.agenda.actor)] if view.agenda.actor in boards else []
        is_rewarded = isinstance(view.agenda.steps[-1], agenda.Marker | agenda.Reward)
        return Group(
            _heading(game, view),
            *boards.values(),
            *(() if is_rewarded else _rewards(game, view)),
            *_market(parts, view),
            *(("", _regions(view, facts), Text(chart.KEY, "dim")) if view.regions else ()),
            chart.map_of(facts, view),
            *own,
            *(_rewards(game, view) if is_rewarded else ()),
            *_pending(view, facts),
        )


def _heading(game: Game, view: View) -> Text:
    stage = f"round {view.round}" if view.round else "setup"
    goal = game.components.game.fame_to_end
    return Text(f"Ahoy, {stage}. The game ends at {goal} Fame. Bank: {view.bank} gold.", "bold")


def _label(view: View, figure: Figure) -> Text:
    name = title(FIGURE_OWNERS[figure] if FIGURE_KINDS[figure] == "flagship" else figure)
    load = f" ({view.loads[figure]}c)" if figure in view.loads else ""
    return Text(name + load, chart.STYLES[FIGURE_OWNERS[figure]])


def _pieces(view: View, region: Region) -> Text:
    items = [Text("Whale Pod", chart.STYLES["blackfish"])] if view.whale_pod == region else []
    for faction, count in reading.comrades_on(view, region).items():
        items.append(Text(counted(count, f"{faction.title()} Comrade"), chart.STYLES[faction]))
    for space in sorted({view.figures[figure] for figure in reading.figures_in(view, region)}):
        here = (_label(view, figure) for figure, at in view.figures.items() if at == space)
        items.append(Text(f"{space}: ") + Text(", ").join(here))
    return Text("; ").join(items)


def _regions(view: View, facts: Facts) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Region", no_wrap=True)
    for heading in ("Wealth", "Blue", "Yellow"):
        table.add_column(heading, justify="right")
    table.add_column("Pieces")
    for region, laid, (blue, yellow) in zip(
        reading.REGIONS, view.regions, facts.control, strict=False
    ):
        leads = [f"{'*' * (own > other)}{own}" for own, other in ((blue, yellow), (yellow, blue))]
        name = f"{region} {reading.suit_of(laid)}"
        table.add_row(name, str(laid.wealth), *leads, _pieces(view, region))
    return table


def _market(parts: Components, view: View) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 1))
    for card in view.market:
        face = getattr(parts.cards, card)
        cost = "a die" if face.die else f"{face.gold} gold"
        cargo = f" Cargo for {face.deliver}." if any(p.smuggling for p in view.players) else ""
        table.add_row(Text(title(card), "bold"), face.suit, cost, Text(face.text + cargo))
    yield Text("\nMarket" if view.market else "\nThe Market is empty.", "bold")
    yield Padding(table, (0, 0, 0, 2), expand=False)


def _slot(player: Player, slot: str, values: tuple[int, ...] = ()) -> Text:
    """`[4]` holds a die and `[X]` is damaged. `(2/4/6)` is empty and takes those; `( )`, any."""
    if slot in player.damaged:
        return Text("[X]", "bold red")
    for die in player.placed:
        if die.slot == slot:
            return Text(f"[{die.value}]", "bold reverse")
    return Text(f"({'/'.join(map(str, values)) if 0 < len(set(values)) < 6 else ' '})")


def _slots(parts: Components, view: View, player: Player) -> Columns:
    actions = []
    for action, slots in reading.actions(parts, view, player):
        line = Text(title(action) + " ")
        for slot, values in slots.items():
            line.append(_slot(player, slot, values))
        actions.append(line)
    return Columns(actions, padding=(0, 2))


def _crew(parts: Components, player: Player, card: Card) -> Text:
    line = Text(title(card))
    if card in reading.SLOTS:
        line.append(" ").append(_slot(player, card))
    for die in player.spent:
        if die.card == card:
            line.append(f", paid with [{die.value}]")
    return line.append(f": {getattr(parts.cards, card).text}", "dim")


def _rebels(parts: Components, view: View, player: Player, rebels: Rebels) -> Iterator[Text]:
    line = f"Comrades: {rebels.ready} Ready, {rebels.supply} in supply."
    if player.faction == "shellfire" and view.range:
        line += f" Range: {view.range}." + " United We Stand is in force." * view.united
    yield Text(f"{line} {counted(rebels.hand_size, 'plan')} in hand.")
    for plan, count in (rebels.hand or {}).items():
        text = getattr(getattr(parts.plans, player.faction), plan).text
        yield Text.assemble(f"Plan {title(plan)}", f" x{count}" * (count > 1), (f": {text}", "dim"))
    if rebels.played:
        played = (plan for plan, count in rebels.played.items() for _ in range(count))
        yield Text(f"Played: {titles(played)}.", "dim")


def _smuggling(parts: Components, smuggling: Smuggling) -> Iterator[Text]:
    cargo = [f"{title(card)} for {getattr(parts.cards, card).deliver}" for card in smuggling.cargo]
    yield Text(f"Cargo: {', '.join(cargo) or 'none'}.")
    blue, pledges = smuggling.pledged_to_blue, []
    for card in smuggling.pledged:
        side = "?" if blue is None else "Blue" if card in blue else "Yellow"
        pledges.append(f"{getattr(parts.cards, card).suit} to {side}")
    if pledges:
        yield Text(f"Pledged: {', '.join(pledges)}.")


def _player(game: Game, view: View, facts: Facts, seat: int, fame: int) -> Iterator[RenderableType]:
    parts, player, owner = (
        game.components,
        view.players[seat],
        reading.owner_of(game.seat_names, seat),
    )
    dice = " ".join(f"[{die}]" for die in player.dice) or "none"
    yield Text.assemble(
        "\n> " if view.agenda.actor == seat else "\n  ",
        (f"{game.seat_names[seat]} ({FLAGS[owner]})", chart.STYLES[owner]),
        f"  {fame} Fame  {player.gold} gold  Dice to place: {dice}",
        "  LOADED" * facts.loaded[seat],
    )
    lines: list[RenderableType] = [
        _slots(parts, view, player),
        *(_crew(parts, player, card) for card in player.crew),
    ]
    if player.faction == "blackfish":
        pod = ", ".join(f"{corner} {title(figure)}" for corner, figure in view.pod_tile.items())
        lines.append(Text(f"Pod tile: {pod or 'empty'}."))
    if player.rebels:
        lines += _rebels(parts, view, player, player.rebels)
    if player.smuggling:
        lines += _smuggling(parts, player.smuggling)
    yield Padding(Group(*lines), (0, 0, 0, 4), expand=False)


def _rewards(game: Game, view: View) -> Iterator[RenderableType]:
    markers = {
        FLAGS[reading.owner_of(game.seat_names, seat)]: (
            player.smuggling.marker.row,
            player.smuggling.marker.column,
        )
        for seat, player in enumerate(view.players)
        if player.smuggling
    }
    if not markers:
        return
    table = Table.grid(padding=(0, 2))
    for row, rewards in enumerate(game.components.rewards.grid):
        cells = []
        for column, reward in enumerate(rewards):
            here = "".join(f"<{flag}>" for flag, at in markers.items() if at == (row, column))
            cells.append(Text(here + REWARDS[reward], "bold" if here else "dim"))
        table.add_row(*cells)
    yield Text("\nRewards", "bold")
    yield Padding(table, (0, 0, 0, 2), expand=False)


def _fighter(fighter: agenda.Fighter) -> str:
    roll = f"rolled {fighter.roll}, " if fighter.roll else ""
    return f"{FIGURE_NAMES[fighter.figure]} ({roll}+{fighter.bonus})"


def _pending(view: View, facts: Facts) -> Iterator[RenderableType]:
    for step in view.agenda.steps:
        if isinstance(step, agenda.Battle):
            sides = f"{_fighter(step.attacker)} attacks {_fighter(step.defender)}"
            yield Text(f"\nBattle on {step.space}: {sides}.", "bold")
    if view.drawn:
        yield Text("\nThe drawn tile, with its Island nw, ne, sw and se:", "bold")
        turned: dict[reading.Cell, chart.Square] = {}
        for place, corner in enumerate(reading.CORNERS):
            laid = LaidTile(view.drawn, 3 * place, 0, corner, 1)
            turned |= chart.squares(facts, laid)
        yield chart.Chart(turned)
