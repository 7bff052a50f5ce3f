"""What Rising Tide can be waiting for: the phase of the turn, and the draw or decision in it.

Each `left` counts the one at hand.
"""

from springtide.engine.structs import AwaitingEvent, Tagged
from springtide.games.rising_tide.nouns import Border, Card, EventCard, Piece, Region, Structure


class Setup(Tagged, frozen=True):
    """`drawn` counts the failure cards of RT-2.7."""

    drawn: int


class Actions(Tagged, frozen=True):
    """With W1."""

    left: int


class Pumps(Tagged, frozen=True):
    pass


class BeforeDraw(Tagged, frozen=True):
    """W2"""


class Drawing(Tagged, frozen=True, tag="draw"):
    pass


class Storms(Tagged, frozen=True):
    """With W3."""


class DikesFail(Tagged, frozen=True):
    """With W5."""

    drawn: int


class BeforeFlow(Tagged, frozen=True):
    """W6"""


Phase = Setup | Actions | Pumps | BeforeDraw | Drawing | Storms | DikesFail | BeforeFlow


class DikeAction(Tagged, frozen=True, tag="action"):
    """RT-4.7"""


class Second(Tagged, frozen=True):
    """RT-11.3"""

    border: Border


class Deltawerken(Tagged, frozen=True):
    """RT-10.3: the regions that may still have a dike."""

    coast: tuple[Region, ...]


class Normaliseringswerken(Tagged, frozen=True):
    """RT-10.4"""

    left: int


class DeltaPlan(Tagged, frozen=True):
    """RT-13.1"""

    left: int


class Beside(Tagged, frozen=True):
    """RT-13.7, RT-13.8"""

    region: Region


class Plug(Tagged, frozen=True):
    """RT-13.12"""

    region: Region


Work = DikeAction | Second | Deltawerken | Normaliseringswerken | DeltaPlan | Beside | Plug


class Role(Tagged, frozen=True):
    """RT-2.1"""


class Objective(Tagged, frozen=True):
    """RT-15.1"""


class Deal(Tagged, frozen=True):
    """RT-2.3"""

    dealt: int


class Draw(Tagged, frozen=True):
    """RT-6.1"""

    left: int


class Reveal(Tagged, frozen=True):
    """RT-13.10"""

    left: int


class Failure(Tagged, frozen=True):
    """The top failure card."""


class Breach(Tagged, frozen=True):
    """RT-7.3: the bottom failure card."""


class Action(Tagged, frozen=True):
    """RT-16.1"""


class Window(Tagged, frozen=True):
    """RT-16.13"""


class HandLimit(Tagged, frozen=True):
    """RT-16.12"""


class WeakDike(Tagged, frozen=True):
    """RT-16.11: `left` counts degrades."""

    region: Region
    left: int


class Stations(Tagged, frozen=True):
    """RT-16.10"""

    used: tuple[Region, ...]


class Pay(Tagged, frozen=True):
    """RT-16.8"""

    structure: Structure
    left: int


class Populate(Tagged, frozen=True):
    """RT-15.4: another card for another cube."""


class Dike(Tagged, frozen=True):
    """Where a dike goes."""

    work: Work


class DikeSource(Tagged, frozen=True):
    """RT-4.12"""

    work: Work
    border: Border


class PieceSource(Tagged, frozen=True):
    """RT-4.13"""

    piece: Piece
    region: Region
    by_event: bool


class Drain(Tagged, frozen=True):
    """RT-13.5, or else RT-10.5."""

    by_event: bool
    left: int


class Target(Tagged, frozen=True):
    """The region, pawn or players that an event begins with."""

    card: EventCard


class Gather(Tagged, frozen=True):
    """RT-13.2, RT-13.14: another pawn."""

    region: Region


class Offer(Tagged, frozen=True):
    """RT-13.6: `offered` is the partner's card, once that is picked."""

    partner: int
    offered: Card | None


class Gift(Tagged, frozen=True):
    """RT-13.9"""

    receiver: int
    left: int


class ShiftFrom(Tagged, frozen=True):
    """RT-13.13"""

    left: int


class ShiftTo(Tagged, frozen=True):
    source: Region
    left: int


class Over(Tagged, frozen=True):
    pass


Step = (
    Role | Objective | Deal | Draw | Reveal | Failure | Breach | Action | Window | HandLimit
    | WeakDike | Stations | Pay | Populate | Dike | DikeSource | PieceSource | Drain | Target
    | Gather | Offer | Gift | ShiftFrom | ShiftTo | Over
)  # fmt: skip


class Awaiting(AwaitingEvent, frozen=True):
    phase: Phase
    """Where the turn stands, and so where it goes on after an event or a discard."""
    step: Step
