"""The `human` player: a person at the terminal."""

from collections.abc import Sequence

from springtide._util.arguments import printable
from springtide.ai.expert import Expert
from springtide.ai.hints import HINT_SECONDS, hint
from springtide.ai.players import deciding_seat
from springtide.engine.move import Move
from springtide.engine.showdown import Secret
from springtide.engine.state import CHANCE, State
from springtide.errors import IllegalMoveError
from springtide.games.drawing import picture
from springtide.terminal import menus
from springtide.terminal.keyboard import Correction, TakeBack, read_line, understand
from springtide.terminal.output import console

_HELP = """\
Type a move's number, or its words; the start of each word is enough if only one move fits.
  hint    ask the computer        undo   take back your last decision
  board   show the table again    quit   leave; the game can be resumed
  coach   be warned of a blunder before it is played, or not
  stops   where you may interrupt other turns: be stopped at every such chance, or not"""
_HELP_AT_A_TABLE = """\
  fix     list the last entries; fix N MOVE changes entry N and keeps those after it,
          as do fix N insert MOVE (before it), fix N remove and fix N swap (with the next)"""


class Human:
    name = "human"

    def __init__(self) -> None:
        self._console = console()
        self._stops_everywhere = False
        self._is_coached = False
        self.hint_weights: str | None = None
        self.is_at_a_table = False
        """Whether they enter the moves and draws of a real table."""
        self.known_to: int | None = None
        """There, the one seat whose secrets they know."""

    def is_asked(self, state: State) -> bool:
        """Whether `choose` would show this decision, which depends on public facts alone."""
        return self._stops_everywhere or state.game.title.auto_pass(state) is None

    def choose(self, state: State, seed: int) -> Move:
        deciding_seat(state)
        if (
            not self._stops_everywhere
            and (passing := state.game.title.auto_pass(state)) is not None
        ):
            return passing
        # Even a forced move is asked: skipping it would tell the others that it was forced.
        self._show(state)
        while self._is_taken_back(state, move := self._ask(state, seed), seed):
            pass
        return move

    def draw(self, state: State) -> Move:
        """Ask what came out of a real bag, deck or die."""
        self._show(state)
        return self._ask(state, 0)

    def showdown(self, secrets: Sequence[Secret]) -> list[str]:
        """Ask what the other seats show at the end."""
        return [self._entry(f"{one.question} ({', '.join(one.answers)}) ") for one in secrets]

    def confirm_the_end(self) -> None:
        self._entry("That ends the game. Press Enter, or type undo or fix if an entry was wrong: ")

    def _entry(self, prompt: str) -> str:
        typed = read_line(prompt)
        if typed.lower() == "undo":
            raise TakeBack
        if typed.lower().split()[:1] == ["fix"] and self.is_at_a_table:
            raise Correction(typed[len("fix") :].strip())
        return typed

    def _ask(self, state: State, seed: int) -> Move:
        assert state.actor is not None
        name = "Draw" if state.actor == CHANCE else state.game.seat_names[state.actor]
        while True:
            match (typed := self._entry(f"{name}> ")).lower():
                case "hint" | "board" | "stops" | "coach" if state.actor == CHANCE:
                    self._console.print(picture(state, self.known_to))
                    self._show(state)
                case "hint":
                    self._hint(state, seed)
                case "board":
                    self._show(state)
                case "stops":
                    self._stops_everywhere = not self._stops_everywhere
                    where = "at every chance" if self._stops_everywhere else "only when needed"
                    self._console.print(f"You will be stopped {where}.")
                case "coach":
                    self._is_coached = not self._is_coached
                    self._console.print(f"The coach is {'on' if self._is_coached else 'off'}.")
                case "help" | "?" | "":
                    self._console.print(_HELP + f"\n{_HELP_AT_A_TABLE}" * self.is_at_a_table)
                case _:
                    try:
                        return understand(state, typed, self.known_to)
                    except IllegalMoveError as refusal:
                        self._console.print(printable(str(refusal)), style="yellow")

    def _show(self, state: State) -> None:
        out, seat, fix = self._console, state.actor, " fix," * self.is_at_a_table
        assert seat is not None
        if seat == CHANCE:
            out.print(f"\nWhat came up at the table? Now {state.question()}.", style="bold")
            out.print(menus.outcomes(state, self.known_to))
            out.print(f"A number or its words; or board, undo,{fix} quit, help.", style="dim")
            return
        out.rule(style="dim")
        out.print(picture(state, seat if self.known_to is None else self.known_to))
        out.print(f"\n{state.game.seat_names[seat]}, {state.question()}:", style="bold")
        out.print(menus.moves(state, self.known_to, out.width))
        out.print(f"A number or a move; or hint, undo,{fix} quit, help.", style="dim")

    def _knows_the_mover(self, state: State) -> bool:
        return self.known_to in (None, state.actor)

    def _hint(self, state: State, seed: int) -> None:
        if self._knows_the_mover(state):
            adviser = Expert(time=HINT_SECONDS, weights=self.hint_weights)
            self._console.print(menus.advice(state, hint(state, seed, adviser)))
        else:
            self._console.print("There is no hint for a seat whose cards you do not see.")

    def _is_taken_back(self, state: State, move: Move, seed: int) -> bool:
        """The coach speaks before the move is made, so taking it back shows no card or draw."""
        if not (self._is_coached and self._knows_the_mover(state)):
            return False
        from springtide.ai.review import judge_move, words  # slow to import

        found = judge_move(state, move, seed, weights=self.hint_weights)
        if found is None or found.verdict != "blunder":
            return False
        self._console.print(f"The coach: that is a {words.verdict(found)}.", style="bold red")
        self._console.print(menus.labelled(words.explanation(state.game, found)))
        return read_line("Take it back? (yes/no) ").lower() not in ("n", "no")
