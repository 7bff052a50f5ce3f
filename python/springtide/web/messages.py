"""What the page and the server say to each other, as JSON. It may change with any release."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from springtide.ai.real_table import Mending
from springtide.engine.guide import Entry
from springtide.engine.presentation import Flight
from springtide.engine.structs import Checked
from springtide.web.limits import LEAST_THINK_SECONDS, MAX_SIDE_LINE, MOST_THINK_SECONDS

ThinkTime = Annotated[float, Meta(ge=LEAST_THINK_SECONDS, le=MOST_THINK_SECONDS)]
MoveCount = Annotated[int, Meta(ge=0)]


class Choice(Checked, frozen=True):
    game: str
    options: dict[str, Any] = field(default_factory=dict)


class Sitting(Checked, frozen=True, kw_only=True):
    seats: tuple[str, ...]
    think: ThinkTime = 0.5
    is_real_table: bool = False
    known_to: int | None = None
    """At a real table with secrets, the seat whose cards are entered."""
    names: tuple[str, ...] = ()
    """Of the people, by seat."""


class NewGame(Sitting, frozen=True):
    game: str
    options: dict[str, Any] = field(default_factory=dict)
    is_guided: bool = False


class Sheet(Checked, frozen=True):
    """A position that is being set up: where it began, and what has been changed."""

    game: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    source: str | None = None
    """A saved game's id, in place of those two."""
    moves: MoveCount = 0
    line: Annotated[tuple[str, ...], Meta(max_length=MAX_SIDE_LINE)] = ()
    view: str = "own"
    changes: dict[str, Any] = field(default_factory=dict)
    click: str = ""


class SheetPlayed(Sitting, frozen=True):
    sheet: Sheet


class SideLine(Checked, frozen=True):
    """Moves that are tried after the first `moves` of a game."""

    moves: MoveCount
    line: Annotated[tuple[str, ...], Meta(max_length=MAX_SIDE_LINE)] = ()
    view: str = "own"
    goes_on: bool = False
    """Whether to add the draws that are due, or else the move that the expert expects."""
    passes: bool = False
    """Whether to let go the chances to interrupt that follow."""


class Tried(SideLine, frozen=True, kw_only=True):
    move: str


class Clicked(SideLine, frozen=True, kw_only=True):
    spots: Annotated[tuple[str, ...], Meta(max_length=8)]
    """The one that was clicked and those that it lies within, the innermost first."""
    chosen: Annotated[tuple[str, ...], Meta(max_length=8)] = ()


class Shelving(Checked, frozen=True):
    is_away: bool


class PlayOn(Sitting, frozen=True):
    moves: MoveCount
    move: str | None = None
    """A first move, such as a review's better one."""


class ReviewWanted(Checked, frozen=True):
    moves: MoveCount


class Answer(Checked, frozen=True):
    """Whatever a seat asks for names the position that it answers."""

    at: str


class MoveMade(Answer, frozen=True):
    move: str


class Corrected(Answer, frozen=True):
    n: MoveCount
    move: str = ""
    how: Mending = "change"


class Shown(Answer, frozen=True):
    answers: tuple[str, ...]


class Proposed(Answer, frozen=True):
    kind: Literal["take-back", "slip", "end"]
    """A slip is a take-back that needs nobody's agreement if nothing else has happened since."""
    moves: MoveCount | None = None
    """How many moves a take-back keeps; by default, those before the seat's last decision."""


class Vote(Answer, frozen=True):
    proposal: int
    agrees: bool


class Seat(Struct, frozen=True):
    name: str
    player: str
    is_person: bool
    badge: str
    """In SVG."""


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    is_heading: bool = False
    turn: int | None = None
    """The seat whose turn it is part of."""
    gist: str | None = None


class Step(Struct, frozen=True):
    """A decision with the draws that followed it. The first step is the setting up."""

    n: int
    """The number of moves once it is done."""
    seat: int | None
    lines: list[Line]


class Position(Struct, frozen=True):
    n: int
    panels: list[str]
    """Each in SVG."""
    actor: int | None
    scores: list[int]
    outcome: str | None
    since: int
    """The flights lead here from the position after this many moves."""
    flights: list[Flight]


class Offer(Struct, frozen=True):
    move: str
    words: str
    clicks: tuple[str, ...]
    label: str
    """For its button: what sets it apart from the other moves that have no spot."""
    then: tuple[str, ...] = ()
    """For a shortcut, the moves that follow."""
    asks: bool = False
    """Whether its words are to be confirmed."""


class Turn(Struct, frozen=True):
    question: str
    offers: list[Offer]
    actor: int | None = None
    """None for a draw."""
    is_known: bool = True
    """Whether the viewer knows all that the actor does, so that advice can be given."""
    shortcuts: list[Offer] = []
    lessons: list[Entry] = []


class Closing(Struct, frozen=True):
    """The last move at a real table, which waits for what the other seats then show."""

    words: str
    questions: list[tuple[str, tuple[str, ...]]]


class Entered(Struct, frozen=True):
    n: int
    who: str
    move: str
    is_pass: bool


class Explored(Struct, frozen=True):
    """The end of a side line."""

    line: list[str]
    steps: list[Step]
    position: Position
    turn: Turn | None


class Proposal(Struct):
    """A take-back or an early end, which every person at the table must agree to."""

    number: int
    kind: Literal["take-back", "end"]
    seat: int
    moves: int
    agreed: set[int]


class SeatSnapshot(Struct, frozen=True, kw_only=True):
    """A game as one visitor may know it."""

    game: str
    title: str
    seats: list[Seat]
    has_secrets: bool
    is_live: bool
    is_sealed: bool
    """Whether its log, its review and other seats' views are kept back."""
    is_continued: bool
    """Whether it began from a position of another game."""
    you: int | None
    viewer: int | None
    at: str
    version: str
    """It changes with anything that the page shows."""
    steps: list[Step]
    follows_on: bool
    """Whether the steps are only those that the page did not have."""
    turn: Turn | None = None
    proposal: Proposal | None = None
    can_stop: bool = False
    """Whether the game has optional decisions, at which a person may ask to be stopped."""
    is_guided: bool = False
    can_set_up: bool = False
    is_real_table: bool = False
    known_to: int | None = None
    """The one seat whose knowledge the log holds."""
    closing: Closing | None = None
    entered: int = 0
    """At a real table, the number of the last move that was entered."""
    house: list[str] = []
    """The players that the server's owner offers for this game."""


class Progress(Struct):
    """Of a review."""

    share: float = 0
    """How much is done, from 0 to 1."""
    review: Any = None
    error: str | None = None


class Listed(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    changed: float
    title: str = ""
    seats: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    moves: int = 0
    is_live: bool = False
    is_sealed: bool = False
    outcome: str | None = None
    is_damaged: bool = False
    is_away: bool = False


class Opened(Struct, frozen=True):
    id: str
    keys: dict[int, str]
    """The secret part of each person's link."""
