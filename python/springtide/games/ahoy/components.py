"""The shape and ranges of Ahoy's components file."""

from collections import Counter
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import astuple

from springtide.engine.structs import Checked
from springtide.games.ahoy.nouns import Corner, Direction, Reward, Suit

Pip = Annotated[int, Meta(ge=1, le=6)]
Amount = Annotated[int, Meta(ge=0, le=9)]
Coordinate = Annotated[int, Meta(ge=0, le=12)]
Faces = Annotated[tuple[Pip, ...], Meta(min_length=1, max_length=20)]
Values = Annotated[tuple[Pip, ...], Meta(min_length=1, max_length=6)]
OneSlot = tuple[Values]
TwoSlots = Annotated[tuple[Values, ...], Meta(min_length=1, max_length=2)]
FourSlots = Annotated[tuple[Values, ...], Meta(min_length=1, max_length=4)]
Patrols = Annotated[tuple[Literal["patrol", "veteran"], ...], Meta(max_length=4)]
Text = Annotated[str, Meta(min_length=1, max_length=120, pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z")]
RewardRow = Annotated[tuple[Reward, ...], Meta(min_length=5, max_length=5)]

CARDS_PER_SUIT = 5


class Basics(Checked, frozen=True):
    fame_to_end: Annotated[int, Meta(ge=1, le=200)]
    gold_tokens: Annotated[int, Meta(ge=0, le=40)]
    starting_gold: Amount
    tiles_in_play: Annotated[int, Meta(ge=4, le=11)]
    market_row: Annotated[int, Meta(ge=1, le=6)]
    boxed_per_suit: Annotated[int, Meta(ge=0, le=4)]
    wealth_start: Pip
    wealth_max: Pip
    dice_per_turn: Pip
    plans_at_start: Amount
    plans_per_round: Amount
    cargo_limit: Annotated[int, Meta(ge=1, le=9)]
    delivery_fame: Amount

    def __post_init__(self) -> None:
        if self.wealth_start > self.wealth_max:
            raise ValueError("wealth_start is above wealth_max")


class Caps(Checked, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=50)]
    bonus_moves: Amount
    flights: Amount
    exchanges: Amount


class Dice(Checked, frozen=True):
    action: Faces
    battle: Faces
    range: Faces


class Site(Checked, frozen=True):
    x: Coordinate
    y: Coordinate
    island: Corner


class StartingMaps(Checked, frozen=True):
    """The engine checks that the tiles fit together."""

    standard: Annotated[tuple[Site, ...], Meta(min_length=2, max_length=11)]
    teams: Annotated[tuple[Site, ...], Meta(min_length=4, max_length=11)]


class Face(Checked, frozen=True, omit_defaults=True):
    terrain: Literal["open", "fog", "wreckage", "harbor", "current"]
    treasure: Amount = 0
    tailwind: Pip | None = None
    arrow: Direction | None = None

    def __post_init__(self) -> None:
        if (self.terrain == "current") != (self.arrow is not None):
            raise ValueError("a current needs an arrow, and no other terrain has one")


class Tile(Checked, frozen=True, omit_defaults=True):
    nw: Face
    ne: Face
    sw: Face
    sandbars: Annotated[tuple[tuple[Corner, Corner], ...], Meta(max_length=2)] = ()

    def __post_init__(self) -> None:
        if any((a[0] == b[0]) == (a[1] == b[1]) for a, b in self.sandbars):
            raise ValueError("a sandbar must lie between two corners that share a side")
        ends = [corner for sandbar in self.sandbars for corner in sandbar]
        if len(set(ends)) < len(ends):
            raise ValueError("two sandbars at one corner would shut a figure in")


class Tiles(Checked, frozen=True):
    bird_a: Tile
    bird_b: Tile
    skull_a: Tile
    skull_b: Tile
    swords_a: Tile
    swords_b: Tile
    tree_a: Tile
    tree_b: Tile
    compass_a: Tile
    compass_b: Tile
    fish_a: Tile
    fish_b: Tile


class Card(Checked, frozen=True, omit_defaults=True):
    suit: Suit
    deliver: Suit
    text: Text
    gold: Amount = 0
    die: bool = False

    def __post_init__(self) -> None:
        if self.die and self.gold:
            raise ValueError("a card costs gold or a die, and not both")


class Cards(Checked, frozen=True):
    aeronauts: Card
    barrelman: Card
    battering_beakhead: Card
    buccaneer: Card
    convincing_comrade_a: Card
    convincing_comrade_b: Card
    convincing_official_a: Card
    convincing_official_b: Card
    cutpurse: Card
    diver: Card
    documentarian: Card
    elder: Card
    emissary: Card
    fighters: Card
    ghastly_gust: Card
    grogmaster: Card
    gunner: Card
    gunners_mate: Card
    merchant: Card
    middleman: Card
    mystic: Card
    naive_noble: Card
    pilot: Card
    powder_monkey: Card
    sailor: Card
    sea_dog: Card
    sea_witch: Card
    shipwright: Card
    trawler: Card
    whispering_wind: Card

    def __post_init__(self) -> None:
        suits = Counter(card.suit for card in astuple(self))
        for suit in get_args(Suit):
            if suits[suit] != CARDS_PER_SUIT:
                raise ValueError(f"each suit needs 5 cards, and {suit} has {suits[suit]}")


class Flagship(Checked, frozen=True, omit_defaults=True):
    control: Amount
    battle: Amount = 0


class Patrol(Flagship, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=10)]


class Special(Flagship, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=0, le=3)]


class ShipPiece(Flagship, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=0, le=1)]


class Comrade(Checked, frozen=True):
    count: Annotated[int, Meta(ge=0, le=40)]
    control: Amount


class BluefinPieces(Checked, frozen=True):
    flagship: Flagship
    patrol: Patrol
    stronghold: Special


class BlackfishPieces(Checked, frozen=True):
    flagship: Flagship
    patrol: Patrol
    veteran: Special


class MolluskPieces(Checked, frozen=True):
    flagship: Flagship
    cutter: ShipPiece
    gunship: ShipPiece
    comrade: Comrade


class ShellfirePieces(Checked, frozen=True):
    flagship: Flagship
    launcher: Special
    comrade: Comrade


class Slots(Checked, frozen=True):
    sail: FourSlots
    tailwind: TwoSlots
    cannons: TwoSlots
    repair: OneSlot


class BluefinSlots(Slots, frozen=True):
    order: OneSlot
    bombard: OneSlot
    deploy: OneSlot


class BlackfishSlots(Slots, frozen=True):
    migrate: TwoSlots
    surge: TwoSlots
    whale_song: TwoSlots


class MolluskSlots(Slots, frozen=True):
    assemble: OneSlot
    inspire: OneSlot
    rally: OneSlot
    cutter: OneSlot
    gunship: TwoSlots


class ShellfireSlots(Slots, frozen=True):
    build: TwoSlots
    aim: TwoSlots


class SmugglerSlots(Slots, frozen=True):
    full_sail: OneSlot
    negotiate: OneSlot


class Pod(Checked, frozen=True):
    sail: Patrols
    tailwind: Patrols
    cannons: Patrols


class Start(Checked, frozen=True):
    island: Amount
    ready: Amount


class ShellfireStart(Start, frozen=True):
    launcher: Amount


class Bluefin(Checked, frozen=True):
    dice: Pip
    pieces: BluefinPieces
    slots: BluefinSlots


class Blackfish(Checked, frozen=True):
    dice: Pip
    pieces: BlackfishPieces
    slots: BlackfishSlots
    pod: Pod

    def __post_init__(self) -> None:
        for action in self.pod.__struct_fields__:
            if len(getattr(self.pod, action)) != len(getattr(self.slots, action)):
                raise ValueError(f"pod.{action} needs one Patrol for each of slots.{action}")


class Mollusk(Checked, frozen=True):
    dice: Pip
    pieces: MolluskPieces
    start: Start
    slots: MolluskSlots


class Shellfire(Checked, frozen=True):
    dice: Pip
    pieces: ShellfirePieces
    start: ShellfireStart
    slots: ShellfireSlots


class Smuggler(Checked, frozen=True):
    dice: Pip
    slots: SmugglerSlots


class Factions(Checked, frozen=True):
    bluefin: Bluefin
    blackfish: Blackfish
    mollusk: Mollusk
    shellfire: Shellfire
    smuggler: Smuggler


class Ship(Checked, frozen=True):
    steps: Pip
    comrades: Annotated[int, Meta(ge=1, le=9)]


class Ships(Checked, frozen=True):
    cutter: Ship
    gunship: Ship


class Plan(Checked, frozen=True):
    count: Amount
    text: Text


class MolluskPlans(Checked, frozen=True):
    evacuation: Plan
    sneak_attack: Plan
    enlist: Plan
    dynamic_entry: Plan
    secret_weapon: Plan
    weapons_cache: Plan
    close_call: Plan
    cutter: Plan
    gunship: Plan


class ShellfirePlans(Checked, frozen=True):
    build: Plan
    enlist: Plan
    hide: Plan
    homecoming: Plan
    immediate_launch: Plan
    rally: Plan
    scramble: Plan
    sharpshooters: Plan
    united_we_stand: Plan


class Plans(Checked, frozen=True):
    mollusk: MolluskPlans
    shellfire: ShellfirePlans


class Rewards(Checked, frozen=True):
    grid: Annotated[tuple[RewardRow, ...], Meta(min_length=5, max_length=5)]


class Components(Checked, frozen=True):
    game: Basics
    caps: Caps
    dice: Dice
    start: StartingMaps
    tiles: Tiles
    cards: Cards
    factions: Factions
    ships: Ships
    plans: Plans
    rewards: Rewards
