"""Set positions, in the rules' shorthand: "2f 1w 3b $4" for a stock, "2R 1B 1S 2E" for tokens."""

from collections import Counter

from msgspec.structs import asdict

import springtide as st
from springtide.games.new_bedford.agenda import Awaiting, Placement
from springtide.games.new_bedford.nouns import Stock, Tokens, Vessel, Whales
from springtide.games.new_bedford.view import Player, ShipState, View

RED, BLUE, GREEN, YELLOW = range(4)
"""The worked examples' Ann, Bo and Cy are Red, Blue and Green."""

SEATS = {"red": RED, "blue": BLUE, "green": GREEN, "yellow": YELLOW}
GOODS = {"f": "food", "w": "wood", "b": "brick"}
KINDS = {"R": "right", "B": "bowhead", "S": "sperm", "E": "empty_sea"}
PER_PLAYER = "9R 5B 1S 4E"


def stock(text):
    words = text.split()
    money = sum(int(word[1:]) for word in words if word[0] == "$")
    return Stock(money=money, **{GOODS[w[-1]]: int(w[:-1]) for w in words if w[0] != "$"})


def _counts(text):
    return {KINDS[word[-1]]: int(word[:-1]) for word in text.split()}


def whales(text):
    return Whales(**_counts(text))


def tokens(text):
    return Tokens(**_counts(text))


def seat(has="", *, owns="", pile="", docked=""):
    """One player. `docked` has the letters of the ships on the dock."""
    return {"has": has, "owns": owns, "pile": pile, "docked": docked}


def vessels(text):
    """A queue, such as "red a, blue b". Anything after a ship's letter is passed over."""
    ships = (ship.split() for ship in text.split(",") if ship)
    return tuple(Vessel(SEATS[owner], letter) for owner, letter, *_ in ships)


def view_of(*seats, players=3, placed="", round=None, sea=None, display="", bag=None):
    """The action phase, after workers have gone in turn to the sites in `placed`.

    Without a `round`, it is a late one, not the last, in which Red is to place. `sea` gives a
    space's queue with its holds, as {3: "red a 2R 1B, blue a"}. Tokens that are not mentioned are
    in the bag, or removed if `bag` is given.
    """
    seats = [one if isinstance(one, dict) else seat(one) for one in seats]
    seats += [seat()] * (players - len(seats))
    sites, sea = placed.split(), sea or {}
    if round is None:
        round = next(r for r in (11, 10, 9, 8) if (r - 1 + len(sites)) % players == RED)
    ships = (ship.split() for queue in sea.values() for ship in queue.split(","))
    holds = {(SEATS[owner], letter): whales(" ".join(hold)) for owner, letter, *hold in ships}

    def player(number, has, owns, pile, docked):
        def ship(letter):
            if (number, letter) in holds:
                return ShipState("at_sea", holds[number, letter])
            return ShipState("docked" if letter in docked else "home", Whales())

        workers = tuple(sites[(number - round + 1) % players :: players])
        fleet = ship("a"), ship("b")
        return Player(stock(has), whales(pile), fleet, workers, tuple(owns.split()), allowance=0)

    table = tuple(player(number, **one) for number, one in enumerate(seats))
    rest = Counter({kind: count * players for kind, count in _counts(PER_PLAYER).items()})
    for place in (tokens(display), tokens(bag or ""), *holds.values(), *(p.pile for p in table)):
        rest.subtract(asdict(place))
    return View(
        round=round,
        final_returns=False,
        players=table,
        track=tuple(vessels(sea.get(space, "")) for space in range(7)),
        returning=(),
        bag=Tokens(**rest) if bag is None else tokens(bag),
        display=tokens(display),
        lot=Whales(),
        removed=Tokens() if bag is None else Tokens(**rest),
        inn_guest=None,
        agenda=Awaiting((round - 1 + len(sites)) % players, len(sites), Placement(purchased=False)),
    )


def position(*seats, players=3, edition="book", **table):
    game = st.load("new-bedford", players=players, edition=edition)
    return game.state_from(view_of(*seats, players=players, **table))


def last_turn(*seats, players=3, **table):
    """One placement is left in the round. Every other worker is in the Forest."""
    return position(*seats, players=players, placed="forest " * (2 * players - 1), **table)


def after_actions(*seats, **table):
    """The first decision or draw after an action phase whose last worker took 2 wood."""
    state = last_turn(*seats, **table)
    state.step("place forest")
    return state


def play(state, *moves):
    return [event for move in moves for event in state.apply(move)]


def after(state, *moves):
    play(state, *moves)
    return state


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def offered(state, verb=""):
    """The legal moves, or what follows the verb in those that begin with it."""
    moves = (str(move) for move in state.legal_moves())
    return {move.removeprefix(verb).strip() for move in moves if move.startswith(verb)}


def can_place(state, site):
    return site in offered(state, "place")


def held(state, number=RED):
    return state.view().players[number].stock


def money(state):
    return [player.stock.money for player in state.view().players]


def pile(state, number=RED):
    return state.view().players[number].pile


def berths(state, number=RED):
    return [ship.berth for ship in state.view().players[number].ships]


def holds(state, number=RED):
    return [ship.hold for ship in state.view().players[number].ships]


def idle_until(state, done):
    """Play on with workers in the Forest and a bag that gives Right Whales, which nobody takes."""
    events = []
    while not done(state.view()):
        legal = offered(state)
        events += state.apply(
            next(m for m in ("place forest", "draw right", "decline") if m in legal)
        )
    return events


def finish_round(state):
    now = state.view().round
    return idle_until(state, lambda view: view.round > now)
