"""A match at one terminal: the people's commands, and keeping their game safe."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from os.path import expanduser, isdir
from pathlib import Path

from springtide._util.files import as_path
from springtide.ai import real_table
from springtide.ai.match import Match
from springtide.ai.players import deciding_seat
from springtide.ai.take_back import last_real_decision, real_decisions
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.errors import IllegalMoveError, LogError
from springtide.log import Log, knowledge
from springtide.log.files import unused_path
from springtide.log.transcript_writing import actor_name
from springtide.terminal.human import Human
from springtide.terminal.keyboard import Correction, Quit, TakeBack, read_line, understand
from springtide.terminal.output import note
from springtide.terminal.screen import Screen

# Input from a pipe may never end, and never name a place that works.
_MOST_OFFERS = 10
_ENTRIES_LISTED = 30
_MENDINGS: dict[str, real_table.Mending] = {"insert": "insert", "remove": "remove", "swap": "swap"}


def host(match: Match, *, quiet: bool = False) -> Log:
    """Play until the game is over or a person quits. With `quiet`, no move is narrated."""
    return _Session(match, quiet).run()


class _Session:
    def __init__(self, match: Match, quiet: bool) -> None:
        self._match = match
        self._quiet = quiet
        self._screen = Screen(match)
        self._is_attended = match.is_attended
        self._is_manual = match.log.header.chance == "manual"
        self._known_to = match.log.header.seat
        self._dealer = Human()
        for person in (self._dealer, *self._screen.people.values()):
            person.is_at_a_table, person.known_to = self._is_manual, self._known_to

    def run(self) -> Log:
        match = self._match
        try:
            if self._is_attended and match.log.path is None:
                self._open_a_file()
            while not (state := match.log.state).is_over or self._is_manual:
                try:
                    if state.is_over:
                        with suppress(Quit):
                            self._dealer.confirm_the_end()
                        break
                    self._play(self._next_move(state))
                except TakeBack:
                    self._take_back(state)
                except Correction as wish:
                    self._correct(wish.typed)
            match.brief_all()
        except Quit:
            pass
        finally:
            match.close()
        return match.log

    def _next_move(self, state: State) -> Move | str:
        if self._is_manual:
            if (move := real_table.unasked(state, self._known_to)) is not None:
                return move
            if state.actor == CHANCE:
                return self._dealer.draw(state)
            if self._known_to not in (None, state.actor):
                return self._screen.people[deciding_seat(state)].choose(state, 0)
        self._screen.before_move(state)
        return self._match.next_move()

    def _play(self, move: Move | str) -> None:
        if (shown := self._shown_at(move)) is None:
            return

        def write() -> None:
            self._match.record(move, shown)
            if self._is_attended or not self._quiet:
                self._match.sync()  # what a person has seen must survive a power cut

        if not self._quiet and isinstance(move, Move) and (plan := self._match.announcement(move)):
            self._screen.say(plan)
        self._write_or_move(write)
        if not self._quiet:
            self._screen.after_move(self._match.log.records[-1])

    def _shown_at(self, move: Move | str) -> list[str] | None:
        """What the others show if the move ends a game with secrets. None if it is taken back."""
        state, seat = self._match.log.state, self._known_to
        if seat is None or not (secrets := knowledge.secrets_shown(state, seat, move)):
            return []
        self._screen.say(f"The last move is {move}. Now the secrets are shown.")
        while True:
            try:
                knowledge.made(state, seat, move, shown := self._dealer.showdown(secrets))
            except IllegalMoveError as refusal:
                self._screen.say(str(refusal))
            except TakeBack:
                if state.actor in self._screen.people:
                    return None
                raise
            else:
                return shown

    def _correct(self, typed: str) -> None:
        log, (number, _, words) = self._match.log, typed.partition(" ")
        number = number.rstrip(".:")
        if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= len(log) and words):
            listed = islice(real_table.entries(log, with_passes=True), _ENTRIES_LISTED)
            for record in reversed(list(listed)):
                self._screen.say(
                    f"{record.n:>4}  {actor_name(log.game, record.actor)}: {record.move}"
                )
            self._screen.say(
                "Type fix, a number, and then the right move, or insert and a move, or remove,"
                " or swap."
            )
            return
        first, _, rest = words.strip().partition(" ")
        n, how = int(number), _MENDINGS.get(first.lower(), "change")
        try:
            move = ""
            if how in ("change", "insert"):
                words = words if how == "change" else rest
                move = str(understand(log.state_at(n - 1), words.strip(), self._known_to))
            fixed = real_table.corrected(log, n, move, how)
        except IllegalMoveError as refusal:
            self._screen.say(str(refusal))
            return
        while not self._write_or_move(lambda: self._match.go_on_in(fixed)):
            pass
        now = fixed.records[n - 1].move if n <= len(fixed) else "still to be entered"
        self._screen.say(f"Move {n} is now {now}.")

    def _take_back(self, state: State) -> None:
        asker, log = CHANCE if state.actor is None else state.actor, self._match.log
        if state.is_over:
            moves: int | None = real_table.before_the_end(log)
        elif self._is_manual:  # one person types everything, so it is whatever was typed last
            moves = next((record.n - 1 for record in real_table.entries(log)), None)
        else:
            moves = last_real_decision(log, {asker})
        if moves is None:
            self._screen.say("You have nothing to take back.")
        elif all(self._screen.agrees(seat, asker) for seat in self._affected(moves, asker)):
            while not self._write_or_move(lambda: self._match.take_back(moves)):
                pass
            self._screen.taken_back()

    def _affected(self, moves: int, asker: int) -> list[int]:
        """The other people who would lose a decision of theirs, or a draw that they have seen."""
        log = self._match.log
        others = [] if self._is_manual else [seat for seat in self._screen.people if seat != asker]
        undone = {one.actor for one in real_decisions(log, {CHANCE, *others}) if one.n > moves}
        return [seat for seat in others if undone & {seat, CHANCE}]

    def _open_a_file(self) -> None:
        """The first of the usual folders that can be written in takes the game."""
        for folder in _usual_folders():
            try:
                self._save_as(self._file_in(folder))
            except LogError as problem:
                failure = problem
            else:
                return
        self._move_after(failure)

    def _write_or_move(self, write: Callable[[], None]) -> bool:
        """Whether the writing worked. If it did not, the game has moved to another file."""
        try:
            write()
        except LogError as failure:
            if not self._is_attended:
                raise
            self._move_after(failure)
            return False
        return True

    def _move_after(self, failure: LogError) -> None:
        """The game is whole in memory, so it can go on in any other file."""
        note(f"The game cannot be saved. {failure}.")
        folders = _usual_folders()[1:]
        for _ in range(_MOST_OFFERS):
            offer = self._file_in(folders[0])
            try:
                typed = read_line(f"Type another folder or file, or Enter for {offer}, or quit: ")
            except Quit:
                break
            try:
                self._save_as(self._place(typed) if typed else offer)
            except LogError as problem:
                note(f"{problem}.")
                if not typed:
                    folders.append(folders.pop(0))
            else:
                return
        raise failure

    def _place(self, typed: str) -> Path:
        path = as_path(expanduser(typed.strip("\"'")), LogError)
        if isdir(path):
            return self._file_in(path)
        if path.name == typed and not path.suffix:  # more likely a move that was typed ahead
            raise LogError(f"There is no folder {typed}; for a file, type {typed}.jsonl")
        return path

    def _file_in(self, folder: Path) -> Path:
        return unused_path(folder / f"{self._match.log.game.id}.jsonl", "saved")

    def _save_as(self, path: Path) -> None:
        self._match.recording.save_as(path)
        note(f"Every move is saved in {path}.")


def _usual_folders() -> list[Path]:
    folders = [Path(), Path(expanduser("~"))]
    with suppress(OSError):  # there is none if every disk is full
        folders.append(Path(tempfile.gettempdir()))
    return folders
