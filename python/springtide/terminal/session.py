"""A match at one terminal: the people's commands, and keeping their game safe."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from os.path import expanduser, isdir
from pathlib import Path

from springtide._util.files import as_path
from springtide.ai.match import Match
from springtide.ai.take_back import last_real_decision, real_decisions
from springtide.engine.move import Move
from springtide.engine.state import CHANCE, State
from springtide.errors import LogError
from springtide.log import Log
from springtide.log.files import unused_path
from springtide.terminal.human import Human
from springtide.terminal.keyboard import Quit, TakeBack, read_line
from springtide.terminal.output import note
from springtide.terminal.screen import Screen

# Input from a pipe may never end, and never name a place that works.
_MOST_OFFERS = 10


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

    def run(self) -> Log:
        match = self._match
        try:
            if self._is_attended and match.log.path is None:
                self._open_a_file()
            while not (state := match.log.state).is_over:
                try:
                    self._play(self._next_move(state))
                except TakeBack:
                    self._take_back(state)
            match.brief_all()
        except Quit:
            pass
        finally:
            match.close()
        return match.log

    def _next_move(self, state: State) -> Move:
        if state.actor == CHANCE and self._is_manual:
            return Human().draw(state)
        self._screen.before_move(state)
        return self._match.next_move()

    def _play(self, move: Move) -> None:
        def write() -> None:
            self._match.record(move)
            if self._is_attended or not self._quiet:
                self._match.sync()  # what a person has seen must survive a power cut

        if not self._quiet and (plan := self._match.announcement(move)):
            self._screen.say(plan)
        self._write_or_move(write)
        if not self._quiet:
            self._screen.after_move(self._match.log.records[-1])

    def _take_back(self, state: State) -> None:
        asker, people = state.actor, self._screen.people
        assert asker is not None
        # At a real table one person types everything, so there it is whatever was typed last.
        typists = {CHANCE, *people} if self._is_manual else {asker}
        moves = last_real_decision(self._match.log, typists)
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
