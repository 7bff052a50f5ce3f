"""Rising Tide in a terminal."""

from collections import Counter
from collections.abc import Iterable

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from springtide.engine.game import Game
from springtide.games.drawing import TerminalPicture
from springtide.games.rising_tide import components as c
from springtide.games.rising_tide.names import printed, sides
from springtide.games.rising_tide.narration import ENDINGS
from springtide.games.rising_tide.nouns import (
    BORDERS,
    COLOURED,
    COLOURS,
    HIGH,
    OBJECTIVE_COLOURS,
    SEAS,
    STRUCTURES,
    Region,
)
from springtide.games.rising_tide.reading import next_storm, task, threats
from springtide.games.rising_tide.view import Facts, Hand, View
from springtide.games.wording import counted

_STYLES = {"purple": "magenta", "red": "red", "yellow": "yellow", "green": "green"}
# Where the first four letters would not tell regions apart.
_SHORT_NAMES = {
    "noordzee": "NZEE",
    "zuiderzee": "ZZEE",
    "noorderzijlvest": "Zijl",
    "noordoostpolder": "NOP",
    "zuid_beveland": "Beve",
    "land_van_altena": "Alte",
    "land_van_heusden": "Heus",
    "land_van_maas_en_waal": "Maas",
    "de_zoom": "Zoom",
}
_POWERS = {
    "carpenter": "free stations; dikes in the wet",
    "director": "sends any pawn to water",
    "hydraulic_engineer": "builds two dikes at once",
    "port_master": "free ports; anywhere from one",
    "pump_operator": "pumps next door too",
    "sanitation_engineer": "reclaims this region's card",
    "warehouse_manager": "gives any card from a port",
}
_KEY = (
    "~ water  o population  P port  S station  A-E pawns  |a dike on that border\n"
    "Fail: ! a card that can come next  + one lower down or discarded"
)


class RisingTidePicture(TerminalPicture):
    def draw(self, game: Game, view: View, scores: list[int]) -> RenderableType:
        facts = game.facts(view)
        # The board is tall, so the state of the water supply comes last, next to the prompt.
        return Group(
            _board(game, view),
            Text(_KEY, style="dim"),
            _goals(game, view, facts),
            _players(game, view),
            _heading(game, view, facts),
        )


def _heading(game: Game, view: View, facts: Facts) -> Text:
    parts: c.Components = game.components
    stage = f"Turn {view.turn}, {game.seat_names[view.active]}: {facts.moment}"
    if view.ending or not view.turn:
        stage = ENDINGS[view.ending] if view.ending else "Setup"
    track = parts.game.sea_level_track[view.storms_begun : game.options.storms + 1]
    rise = next(
        (
            f" ({level} in {counted(storms, 'storm')})"
            for storms, level in enumerate(track)
            if level > view.sea_level
        ),
        "",
    )
    supply = f"Supply: {view.supply.water} water, {counted(view.supply.dikes, 'dike')}"
    storms = f"Storms {view.storms_begun} of {game.options.storms}"
    lines = [f"{supply}   Sea level {view.sea_level}{rise}   {storms}", _deck(view)]
    if game.options.objectives:
        limit = parts.game.population_loss_limit
        lines.append(f"Population lost: {view.population_lost} (the game is lost at {limit})")
    if view.sandbags:
        lines.append("Sandbags are laid: no dikes fail this turn")
    if view.shielded:
        lines.append(f"No water flows into {printed(view.shielded)} this turn")
    return Text.assemble((stage, "bold"), "\n", "\n".join(lines))


def _deck(view: View) -> str:
    deck = view.deck
    facts = [f"Player deck: {counted(deck.size, 'card')}"]
    if deck.known:
        facts.append("on top " + ", ".join(map(printed, deck.known)))
    if storm := next_storm(deck):
        facts.append(f"a storm is among cards {storm[0]} to {storm[1]}")
    return "; ".join(facts)


def _style(game: Game, region: str) -> str:
    if region in COLOURED:
        return _STYLES[game.components.card(region).colour]
    return "blue" if region in SEAS else "dim"


def _board(game: Game, view: View) -> Table:
    board = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0)
    for heading in ("", "Region", "Cubes", "Here", "Fail"):
        board.add_column(heading, no_wrap=True)
    board.add_column("Borders")
    groups: dict[str, Iterable[Region]] = {"sea": SEAS[1:] if view.zuiderzee_closed else ()}
    for colour in COLOURS:
        groups[colour] = [at for at in COLOURED if game.components.card(at).colour == colour]
    groups["high"] = [region for region in HIGH if _here(game, view, region)]
    for label, regions in groups.items():
        for row, region in enumerate(regions):
            style = _style(game, region)
            closed = " (closed)" if region == "zuiderzee" and view.zuiderzee_closed else ""
            board.add_row(
                Text("" if row else label, style=style),
                Text(printed(region) + closed, style=style),
                Text.assemble(
                    ("~" * view.water.get(region, 0), "bold cyan"),
                    "o" * view.population.get(region, 0),
                ),
                _here(game, view, region),
                _failure_marks(view, region),
                _borders(game, view, region),
            )
    return board


def _here(game: Game, view: View, region: Region) -> Text:
    seated = zip(game.seat_names, view.players, strict=True)
    pawns = "".join(name[0] for name, player in seated if player.region == region)
    pieces = "P" * (region in view.ports) + "S" * (region in view.stations)
    return Text.assemble((pawns, "bold reverse"), " " if pawns and pieces else "", pieces)


def _failure_marks(view: View, region: Region) -> str:
    seen = threats(view.failures)
    return "!" * seen.next[region] + "+" * (seen.lower[region] + seen.discarded[region])


def _borders(game: Game, view: View, region: Region) -> Text:
    """A high region's borders are shown in its own row only, which keeps the others short."""
    if region in HIGH:
        return Text(" ".join(sorted(map(_short, game.components.neighbours(region)))), style="dim")
    entries = []
    for border in BORDERS:
        if region in (pair := sides(border)):
            dikes, other = view.dikes.get(border, 0), pair[pair[0] == region]
            mark = "|" * dikes if dikes <= 3 else f"{dikes}|"
            entries.append(Text(mark + _short(other), style="bold" if dikes else "cyan"))
    return Text(" ").join(entries)


def _short(region: str) -> str:
    return _SHORT_NAMES.get(region) or printed(region)[:4]


def _goals(game: Game, view: View, facts: Facts) -> Table:
    goals = Table.grid(padding=(0, 1))
    for colour, structure in zip(COLOURS, STRUCTURES, strict=True):
        sites = " or ".join(map(printed, getattr(game.components.structures, structure).sites))
        spent = sum(game.components.card(card).colour == colour for card in view.discard.regions)
        due = f"{game.components.game.cards_per_structure} cards in {sites} ({spent} discarded)"
        words = f"{printed(structure)}: {'BUILT' if structure in view.structures else due}"
        for objective in view.objectives:
            if OBJECTIVE_COLOURS[objective] == colour:
                if progress := facts.objectives.get(objective):
                    goal = task(game.components, objective, progress, _short)
                    words = f"{goal}\nOptional: {words}"
                words = f"Objective: {words}"
        goals.add_row(Text(colour, style=_STYLES[colour]), Text(words))
    return goals


def _players(game: Game, view: View) -> Table:
    players = Table.grid(padding=(0, 2))
    players.add_column(no_wrap=True)
    players.add_column()
    for seat, (name, player) in enumerate(zip(game.seat_names, view.players, strict=True)):
        marker = ">" if seat == view.active and view.turn else " "
        role = f", {printed(player.role)}" if player.role else ""
        who = Text.assemble(f"{marker} ", (name, "bold"), f"{role}\n  in {printed(player.region)}")
        if player.role:
            who.append(f"\n  {_POWERS[player.role]}", style="dim")
        players.add_row(who, _hand(game, player.hand))
    return players


def _hand(game: Game, hand: Hand) -> Text:
    lines = []
    for colour in COLOURS:
        cards = Counter(at for at in hand.regions if game.components.card(at).colour == colour)
        if cards:
            names = ", ".join(printed(at) + " (twice)" * (count - 1) for at, count in cards.items())
            lines.append(Text(f"{cards.total()} {colour}: {names}", style=_STYLES[colour]))
    if hand.events:
        lines.append(
            Text(f"{counted(len(hand.events), 'event')}: {', '.join(map(printed, hand.events))}")
        )
    return Text("\n").join(lines) if lines else Text("no cards", style="dim")
