"""One faction's board: its dice and slots, its own pieces, and its cards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from msgspec.structs import asdict

from springtide.engine.game import Game
from springtide.games import svg
from springtide.games.ahoy import agenda, reading
from springtide.games.ahoy.board import art, cards, slots, tips
from springtide.games.ahoy.board.cards import WIDTH, Row
from springtide.games.ahoy.components import Components
from springtide.games.ahoy.nouns import FIGURE_KINDS, FIGURE_OWNERS, Card
from springtide.games.ahoy.options import SIDES
from springtide.games.ahoy.view import Facts, Player, Rebels, Smuggling, View
from springtide.games.ahoy.words import card_name, title, titles
from springtide.games.wording import counted

_SCROLL = svg.rect(-10, -13, 20, 26, rx=3, fill="gold", stroke="edge") + svg.path(
    "M-5-6H5M-5 0H5M-5 6H2", stroke="brown", stroke_width=1.8
)


_EXCHANGE = svg.circle(0, 0, 14, fill="green", stroke="edge") + svg.path(
    "M-8-4H8l-4-4M8 4H-8l4 4", stroke="white", stroke_width=2.2
)


def panel(
    game: Game, view: View, facts: Facts, seat: int, fame: int, viewer: int | None
) -> svg.Panel:
    parts: Components = game.components
    player, colour = view.players[seat], art.colour_of(game.seat_names, seat)
    purse = _purse(game.seat_names, seat, player, facts.loaded[seat])
    rows = [
        Row(slots.dice(seat, player, colour) + purse, 34),
        slots.actions(game, view, facts, seat),
        *(
            [cards.caption(f"Dice set aside this round: {player.set_aside}.")]
            if player.set_aside
            else []
        ),
        *_pieces(game, view, seat),
        *(_crew(parts, view, player, colour, card) for card in player.crew),
    ]
    if player.rebels:
        rows += _plans(parts, seat, player, player.rebels)
    if player.smuggling:
        rows += _smuggling(parts, player.smuggling)
    body, height = cards.stacked(rows, 43)
    side = SIDES[player.faction]
    drawn = svg.seat_panel(
        game.seat_names,
        seat,
        height,
        body,
        score=fame,
        note=f"{side.title()} side" if side else "",
        acting=view.agenda.actor == seat,
        viewer=viewer,
        colour=colour,
    )
    return replace(drawn, role="hand") if seat == viewer else drawn


def _purse(names: tuple[str, ...], seat: int, player: Player, is_loaded: bool) -> str:
    """The gold, and the Flagship as it looks on the map."""
    gold = svg.spot(
        f"gold-{seat}",
        f"{player.gold} gold. It turns dice, recruits Crew and breaks a tie at the end.",
        svg.halo(WIDTH - 58, 3, 58, 28, 2),
        svg.text(WIDTH - 32, 17, "gold", anchor="end", fill="faint"),
        svg.counter(WIDTH - 14, 17, player.gold, "gold", 14),
    )
    ship = art.figure(names, reading.owner_of(names, seat), "flagship")
    tip = f"The Flagship. {tips.KINDS['flagship']}"
    label = ""
    if is_loaded:
        ship += svg.at(-16, -16, art.CANNONBALL)
        tip += " A die on Cannons makes this player's figures battle every enemy that they meet."
        label = svg.text(WIDTH - 102, 17, "loaded", anchor="end", bold=True)
    flagship = svg.spot(f"flagship-{seat}", tip, svg.halo(-20, -22, 40, 42), ship)
    return gold + label + svg.at(WIDTH - 82, 19, flagship, scale=0.72)


@lru_cache(maxsize=512)
def _stock(id: str, tip: str, piece: str, amount: object, label: str) -> str:
    return svg.spot(
        id,
        tip,
        svg.halo(0, 0, 80, 38, 1),
        svg.at(15, 21, piece, scale=0.75),
        svg.text(36, 11, amount, 15, bold=True),
        svg.text(36, 28, label, 12, fill="faint", fit=48),
    )


def _pieces(game: Game, view: View, seat: int) -> Iterator[Row]:
    """What a faction has off the map. A Smuggler has nothing."""
    player, names = view.players[seat], game.seat_names
    faction = player.faction
    if faction == "smuggler":
        return
    out = Counter(
        FIGURE_KINDS[one]
        for one in (*view.figures, *view.pod_tile.values())
        if FIGURE_OWNERS[one] == faction
    )
    stocks = []
    if player.rebels:
        comrade = art.figure(names, faction, "comrade")
        ready, supply = player.rebels.ready, player.rebels.supply
        stocks += [
            _stock(
                f"ready-{seat}",
                f"Ready Comrades: {ready}. Only these can be placed.",
                comrade,
                ready,
                "Ready",
            ),
            _stock(
                f"comrades-{seat}",
                f"Comrades in supply: {supply}. Gaining one makes it Ready.",
                svg.group(comrade, opacity=0.5),
                supply,
                "supply",
            ),
        ]
    for kind, piece in asdict(getattr(game.components.factions, faction).pieces).items():
        if kind in ("patrol", "veteran", "stronghold", "launcher"):
            left = piece.count - out[kind]
            battle = f" +{piece.battle} in battle." if piece.battle else ""
            tip = f"{title(kind)}s in supply: {left}. {tips.KINDS[kind]}"
            tip += f" Control {piece.control}.{battle}"
            stocks.append(
                _stock(f"{kind}s-{seat}", tip, art.figure(names, faction, kind), left, "supply")
            )
    if faction == "shellfire" and view.range:
        tip = (
            f"Range {view.range}: a launch reaches an Island exactly that far, in a straight line."
        )
        stocks.append(
            _stock(
                "range",
                tip,
                svg.die(0, 0, view.range, art.COLOURS["shellfire"], 32),
                view.range,
                "Range",
            )
        )
    has_pod = faction == "blackfish"
    drawn = "".join(svg.at(n * 86, 20 * has_pod, stock) for n, stock in enumerate(stocks))
    yield Row(drawn + _pod_tile(names, view), 80) if has_pod else Row(drawn, 38)
    if faction == "shellfire" and view.united:
        yield cards.caption("United We Stand: loaded Comrades count for control this round.")


def _pod_tile(names: tuple[str, ...], view: View) -> str:
    spaces, water = [], svg.rect(0, 0, 44, 38, rx=5, fill="sea", stroke="accent")
    for place, corner in enumerate(reading.CORNERS):
        figure = view.pod_tile.get(corner)
        kind = FIGURE_KINDS[figure] if figure else None
        spot = svg.spot(
            f"pod-{corner}",
            f"The Pod tile, {corner}: {title(kind) if kind else 'empty'}. As the Whale"
            " Pod migrates, a Patrol here can drop into the same corner of a region.",
            svg.halo(2, 2, 40, 34, 0),
            svg.at(22, 21, art.figure(names, "blackfish", kind), scale=0.85)
            if kind
            else svg.text(22, 19, corner, 12, fill="faint", anchor="middle"),
        )
        spaces.append(svg.at(WIDTH - 91 + place % 2 * 47, place // 2 * 41, water, spot))
    label = svg.text(WIDTH - 126, 58, "Pod tile", 12, fill="faint", anchor="middle")
    return svg.at(WIDTH - 126, 34, art.WHALE, scale=0.85) + label + "".join(spaces)


def _crew(parts: Components, view: View, player: Player, colour: str, card: Card) -> Row:
    tokens, more = [], ""
    if card in reading.SLOTS:
        token, state = slots.slot(player, colour, card, slots.ANY)
        tokens.append(token)
        more += f" Its slot {state}."
    for die in player.spent:
        if die.card == card:
            tokens.append(svg.die(0, 0, die.value, colour, 22))
            more += f" The {die.value} that paid for it comes back next round."
    step = view.agenda.steps[-1]
    if isinstance(step, agenda.Offer | agenda.Answer) and card in step.cards:
        tokens.append(_EXCHANGE)
        more += " It is part of the exchange."
    return cards.crew(parts, card, tuple(tokens), more)


def _plans(parts: Components, seat: int, player: Player, rebels: Rebels) -> Iterator[Row]:
    deck = asdict(getattr(parts.plans, player.faction))
    for plan, count in (rebels.hand or {}).items():
        name = title(plan) + f" \N{MULTIPLICATION SIGN}{count}" * (count > 1)
        tip = f"{title(plan)}, a secret plan that takes no die: {deck[plan].text}"
        yield cards.strip(f"plan-{seat}-{plan}", tip, _SCROLL, name, deck[plan].text)
    played = Counter(rebels.played)
    left = sum(plan.count for plan in deck.values()) - played.total() - rebels.hand_size
    words = f"{counted(rebels.hand_size, 'secret plan')} in hand, {left} to draw."
    yield cards.caption(words + f" Played: {titles(played.elements())}." * bool(played))


def _smuggling(parts: Components, smuggling: Smuggling) -> Iterator[Row]:
    yield from (cards.cargo(parts, card) for card in smuggling.cargo)
    held = f"{len(smuggling.cargo)} of {parts.game.cargo_limit} Cargo"
    yield cards.caption(f"{held}, {len(smuggling.pledged)} pledged.")
    blue, pledges = smuggling.pledged_to_blue, []
    for place, card in enumerate(smuggling.pledged):
        side = None if blue is None else "Blue" if card in blue else "Yellow"
        suit = getattr(parts.cards, card).suit
        spot = svg.spot(
            f"pledge-{card}",
            f"{card_name(card)}, pledged {f'to {side}' if side else 'in secret'}: 1 Fame at"
            f" the end for each {suit} region that the side controls.",
            svg.halo(0, 0, 80, 28, 2),
            svg.rect(0, 0, 80, 28, rx=14, fill="well"),
            svg.at(14, 14, art.suit(suit), scale=0.85),
            svg.text(31, 14, side or "secret", bold=bool(side)),
        )
        pledges.append(svg.at(place % 4 * 86, place // 4 * 33, spot))
    if pledges:
        yield Row("".join(pledges), (len(pledges) + 3) // 4 * 33 - 5)
