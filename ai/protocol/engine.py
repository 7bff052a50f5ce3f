"""The player `engine:COMMAND`: another program, which is told only what its seat knows."""

import os
import re
import shlex
import shutil
import time
from typing import TypeVar

import msgspec

from springtide._util.arguments import checked_seed, printable, shown
from springtide.ai.players import Program, deciding_seat
from springtide.ai.protocol import messages
from springtide.ai.protocol.messages import EngineError
from springtide.ai.protocol.process import Process
from springtide.ai.search_results import MoveReport, SearchResult
from springtide.engine.game import Game
from springtide.engine.move import Move
from springtide.engine.state import State
from springtide.engine.structs import Event
from springtide.errors import IllegalMoveError, UsageError
from springtide.log.records import Record

Answer = TypeVar("Answer", messages.Ready, messages.Chosen, messages.Analysis)

_SECONDS, _GRACE = 60.0, 1.1
# So that the arena's own clock runs out first, which kills all that the engine has started.
_LAST_WORD_SECONDS = 0.5

_decode = msgspec.json.Decoder(messages.FromEngine).decode


class Engine(Program):
    """No shell reads the command. The program starts when it is first needed."""

    def __init__(self, command: str) -> None:
        self._command = command.strip()
        # `sims=50:./engine --nodes {sims}`
        if budget := re.match(r"(sims|time)=([\d.e+-]+):(.*)", self._command, re.DOTALL):
            command = budget[3].replace(f"{{{budget[1]}}}", budget[2])
        if unfilled := re.search(r"\{(sims|time)\}", command):
            flag = "--sims" if unfilled[1] == "sims" else "--think"
            raise UsageError(
                f"the engine's {unfilled[0]} has no value; give {flag}, and that alone"
            )
        try:
            self._words = shlex.split(command, posix=os.name == "posix")
        except ValueError as problem:
            raise UsageError(f"the engine's command {shown(command)}: {problem}") from None
        if not self._words or "\0" in command:
            raise UsageError("an engine is named with its command, as in engine:./my-engine")
        if shutil.which(program := self._words[0]) is None:
            advice = "mark it as executable" if os.sep in program else f"write ./{program}"
            raise UsageError(
                f"there is no program {shown(program)} to run as an engine"
                + (f"; {printable(advice)}" if os.path.isfile(program) else "")
            )
        self.name = f"engine:{self._command}"
        self.seconds = _SECONDS
        self._process: Process | None = None
        self._table: tuple[Game, int] | None = None
        self._questions = 0

    def __reduce__(self) -> tuple[type["Engine"], tuple[str]]:
        return Engine, (self._command,)

    def begin_game(self, game: Game, seat: int, start: object = None) -> None:
        self._process = self._process or Process(self._words)
        self._table = game, seat
        options, components = msgspec.to_builtins((game.options, game.components))
        about = game.id, messages.PROTOCOL, game.revision, options, components
        new = messages.NewGame(*about, seat, start)
        ready = self._ask(new, messages.Ready, self.seconds + messages.START_SECONDS)
        if ready.protocol != messages.PROTOCOL:
            raise self._failed(f"it speaks protocol {ready.protocol}, not {messages.PROTOCOL}")

    def observe(self, record: Record[Event]) -> None:
        if self._process is not None:
            told = messages.Happened(record.n, record.actor, record.move, list(record.events))
            self._process.send(msgspec.json.encode(told))

    def choose(self, state: State, seed: int) -> Move:
        chosen = self._ask(self._question(messages.Choose, state, seed), messages.Chosen)
        return self._legal(state, chosen.move)

    def search(self, state: State, seed: int) -> SearchResult:
        found = self._ask(self._question(messages.Analyse, state, seed), messages.Analysis)
        if not found.moves:
            raise self._failed("its analysis has no moves")
        reports = {}
        for one in found.moves:
            move = self._legal(state, one.move)
            reports[move] = MoveReport(
                move, one.visits, one.value, one.value, one.margin, one.proven
            )
        for move in state.legal_moves():
            reports.setdefault(move, MoveReport(move, 0, None, None))
        line = tuple(map(state.game.move, found.line))
        return SearchResult(tuple(reports.values()), found.simulations, 0, 0, line=line)

    def close(self) -> None:
        process, self._process, self._table = self._process, None, None
        if process is not None:
            process.send(msgspec.json.encode(messages.Quit()))
            process.close()

    def _question(self, kind: type[messages.Choose], state: State, seed: int) -> messages.Choose:
        game, seat = state.game, deciding_seat(state)
        known_game, known_seat = self._table or (None, None)
        if game != known_game or (game.has_secrets and seat != known_seat):
            self.begin_game(game, seat)
        self._questions += 1
        return kind(
            self._questions,
            str(checked_seed(seed)),
            state.view(seat),
            seat=seat,
            legal=[str(move) for move in state.legal_moves()],
            seconds=self.seconds,
        )

    def _ask(
        self, question: messages.ToEngine, kind: type[Answer], seconds: float | None = None
    ) -> Answer:
        process, seconds = self._process, seconds or self.seconds
        assert process is not None
        process.send(msgspec.json.encode(question))
        try:
            answer = _next_answer(process, seconds)
        except BaseException:  # after Ctrl-C, too, its answer would be taken for the next one's
            self._abandon()
            raise
        if isinstance(answer, messages.Refused):
            raise self._failed(f"it refused: {shown(answer.message, 200)}")
        due, said = kind.__struct_config__.tag, answer.__struct_config__.tag
        if not isinstance(answer, kind):
            raise self._failed(f"it said {said!r} where {due!r} was due")
        if (number := getattr(answer, "id", None)) != getattr(question, "id", None):
            raise self._failed(f"it answered question {shown(number)}, not {self._questions}")
        return answer

    def _legal(self, state: State, text: str) -> Move:
        try:
            state.copy().step(text)
        except IllegalMoveError as refusal:
            raise EngineError(str(refusal), "illegal_move") from None
        return state.game.move(text)

    def _failed(self, cause: str) -> EngineError:
        self._abandon()
        return EngineError(cause)

    def _abandon(self) -> None:
        process, self._process, self._table = self._process, None, None
        if process is not None:
            process.kill()

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


def _next_answer(process: Process, seconds: float) -> messages.FromEngine:
    deadline = time.monotonic() + _GRACE * seconds + _LAST_WORD_SECONDS
    while (line := process.receive(deadline)) is not None:
        try:
            message = _decode(line) if line.strip() else messages.Info()
        except (msgspec.DecodeError, UnicodeError, RecursionError) as problem:
            words = shown(line.strip().decode(errors="replace"))
            raise EngineError(f"it said {words}, which is no message: {problem}") from None
        if not isinstance(message, messages.Info):
            process.has_answered()
            answer: messages.FromEngine = message
            return answer
    raise EngineError(f"it gave no answer within {seconds:g} s", "time")
