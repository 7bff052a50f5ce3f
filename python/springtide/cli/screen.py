"""A match as the people at one terminal may see it."""

from collections.abc import Iterable

from rich.console import Console

from springtide.ai.expert import Expert, Level
from springtide.ai.match import Match, Quit, Watcher
from springtide.cli.common import print_lines
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.log import Log, Record
from springtide.log.projections import narrate
from springtide.terminal.human import Human

# Home, clear the screen, clear what has scrolled off it.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
_BLANK_LINES = 100
_DECOY_ATTEMPTS = 32
_RECAP_ON_RESUMING = 12


class Screen(Watcher):
    def __init__(self, out: Console, match: Match, *, quiet: bool) -> None:
        self._out = out
        self._match = match
        self._game = match.log.game
        self.shows_moves = not quiet
        self._people = {
            seat: player for seat, player in enumerate(match.players) if isinstance(player, Human)
        }
        # If a bot plays a network of the user's own, hints come from that too.
        learned = [one.weights for one in match.players if isinstance(one, Expert | Level)]
        for person in self._people.values():
            person.hint_weights = next(filter(None, learned), None)
        self._is_shared = self._game.has_secrets and len(self._people) > 1
        self._viewer: int | None = None
        self._moves_seen = dict.fromkeys(self._people, max(len(match.log) - _RECAP_ON_RESUMING, 0))

    def before_move(self, state: State) -> None:
        seat = state.actor
        if seat is None or seat == CHANCE:
            return
        if seat not in self._people:
            self._hide_a_forced_move(state, seat)
        elif self._is_shared and self._people[seat].is_asked(state):
            if seat != self._viewer:
                self._hand_over(seat)
            self._moves_seen[seat] = len(self._match.log)

    def after_move(self, record: Record[Event]) -> None:
        if self.shows_moves:
            self._tell(record.events, self._people)

    def taken_back(self, log: Log | None) -> None:
        if log is None:
            self._out.print("You have nothing to take back.")
            return
        where = "" if log.path is None else f" The game goes on in {log.path}."
        print_lines(self._out, [f"Taken back.{where}"])
        self._moves_seen = {seat: min(seen, len(log)) for seat, seen in self._moves_seen.items()}

    def _tell(self, events: Iterable[Event], audience: Iterable[int]) -> None:
        """Narrate only what every one of the audience may know."""
        for seat in audience:
            events = self._game.redact(events, seat)
        print_lines(self._out, narrate(self._game, events))

    def _hand_over(self, seat: int) -> None:
        name = self._game.seat_names[seat]
        self._out.file.write(_WIPE if self._out.is_terminal else "\n" * _BLANK_LINES)
        self._out.print(f"Pass the terminal to {name}. Everyone else, look away.", style="bold")
        try:
            typed = input(f"{name}, press Enter when only you can see the screen. ")
        except EOFError:
            raise Quit from None
        except UnicodeDecodeError:
            typed = ""
        if typed.strip().lower() == "quit":
            raise Quit
        self._viewer = seat
        for record in self._match.log.records[self._moves_seen[seat] :]:
            self._tell(record.events, [seat])

    def _hide_a_forced_move(self, state: State, seat: int) -> None:
        """An instant reply would show that a hand left no choice.

        So the bot first thinks about a world that could be true, in which it has one.
        """
        if not self._game.has_secrets or not self._people or len(state.legal_moves()) > 1:
            return
        for attempt in range(_DECOY_ATTEMPTS):
            # The second resample removes what the person knows, which the bot may not see.
            for person in self._people:
                decoy = state.resample(person, attempt).resample(seat, attempt)
                if len(decoy.legal_moves()) > 1:
                    self._match.ask(seat, decoy, attempt)
                    return
