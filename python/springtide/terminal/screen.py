"""A match as the people at one terminal may see it."""

import time
from collections.abc import Iterable

from springtide.ai.briefing import is_observer
from springtide.ai.expert import Expert
from springtide.ai.levels import Level
from springtide.ai.match import Match
from springtide.engine.state import CHANCE, State
from springtide.engine.structs import Event
from springtide.log import Record
from springtide.log.projections import known_to, narrate
from springtide.terminal.human import Human
from springtide.terminal.keyboard import read_line
from springtide.terminal.output import console, print_lines, wipe

_DECOY_ATTEMPTS = 32
_RECAP_ON_RESUMING = 12


class Screen:
    def __init__(self, match: Match) -> None:
        self._out = console()
        self._match = match
        self._game = match.log.game
        self.people = {
            seat: player for seat, player in enumerate(match.players) if isinstance(player, Human)
        }
        # If a bot plays a network of the user's own, hints come from that too.
        learned = [one.weights for one in match.players if isinstance(one, Expert | Level)]
        for person in self.people.values():
            person.hint_weights = next(filter(None, learned), None)
        self._known_to = match.log.header.seat
        self._has_secrets = self._game.has_secrets and self._known_to is None
        """Whether anything in the log must be kept from someone at this terminal."""
        self._is_shared = self._has_secrets and len(self.people) > 1
        self._viewer: int | None = None
        self._moves_seen = dict.fromkeys(self.people, max(len(match.log) - _RECAP_ON_RESUMING, 0))

    def before_move(self, state: State) -> None:
        seat = state.actor
        if seat is None or seat == CHANCE:
            return
        if seat not in self.people:
            self._hide_a_forced_move(state, seat)
        elif self._is_shared and self.people[seat].is_asked(state):
            if seat != self._viewer:
                self._hand_over(seat)
            self._moves_seen[seat] = len(self._match.log)

    def after_move(self, record: Record[Event]) -> None:
        self._tell(record.events, self.people if self._has_secrets else ())

    def say(self, line: str) -> None:
        print_lines(self._out, [line])

    def agrees(self, seat: int, asker: int) -> bool:
        """Ask a person whether another may take a move back. No hand is on show meanwhile."""
        name, who = self._game.seat_names[seat], self._game.seat_names[asker]
        if self._is_shared:
            wipe(self._out)
            self._viewer = None
        self.say(f"{who} asks to take back a move, which undoes all that has happened since.")
        if read_line(f"{name}, do you agree? (yes/no) ").lower() in ("y", "yes"):
            return True
        self.say(f"{name} has not agreed, so the game stands.")
        return False

    def taken_back(self) -> None:
        log = self._match.log
        assert log.header.parent is not None
        self.say(f"Taken back. The abandoned line is kept in {log.header.parent.file}.")
        self._moves_seen = {seat: min(seen, len(log)) for seat, seen in self._moves_seen.items()}

    def _tell(self, events: Iterable[Event], audience: Iterable[int]) -> None:
        """Narrate only what every one of the audience may know."""
        print_lines(self._out, narrate(self._game, known_to(self._game, events, audience)))

    def _hand_over(self, seat: int) -> None:
        name = self._game.seat_names[seat]
        wipe(self._out)
        self._out.print(f"Pass the terminal to {name}. Everyone else, look away.", style="bold")
        read_line(f"{name}, press Enter when only you can see the screen. ")
        self._viewer = seat
        for record in self._match.log.records[self._moves_seen[seat] :]:
            self._tell(record.events, [seat])

    def _hide_a_forced_move(self, state: State, seat: int) -> None:
        """An instant reply would show that a hand left no choice.

        So the bot first thinks about a world that could be true, in which it has one. One that
        remembers could learn from that world, so its answer is only held back.
        """
        if not self._has_secrets or not self.people or len(state.legal_moves()) > 1:
            return
        if is_observer(self._match.players[seat]):
            time.sleep(self._match.last_thought[seat])
            return
        for attempt in range(_DECOY_ATTEMPTS):
            # The second resample removes what the person knows, which the bot may not see.
            for person in self.people:
                decoy = state.resample(person, attempt).resample(seat, attempt)
                if len(decoy.legal_moves()) > 1:
                    self._match.ask(seat, decoy, attempt)
                    return
