"""Bots for the tests. The flawed ones misbehave at their third decision of a game."""

import os
import re
import signal
import subprocess
import time
import warnings
from pathlib import Path


class Hasty:
    def choose(self, state, seed):
        return state.legal_moves()[0]


class Flawed:
    decisions = 0

    def choose(self, state, seed):
        self.decisions += 1
        return self.misbehave() if self.decisions == 3 else state.random_move(seed)


class Raises(Flawed):
    def misbehave(self):
        raise KeyError("<b>\x1b[2J")


class Interrupts(Flawed):
    def misbehave(self):
        raise KeyboardInterrupt


class Asks(Flawed):
    def misbehave(self):
        print("Which move?")
        return input()


class Cheats(Flawed):
    def misbehave(self):
        return "win at once"


class Forgets(Flawed):
    def misbehave(self):
        return None


class Spins(Flawed):
    """In native code that never lets go of the interpreter."""

    def misbehave(self):
        re.match(r"(a+)+$", "a" * 80 + "b")


class Dies(Flawed):
    def misbehave(self):
        os._exit(7)


class KillsItself(Flawed):
    def misbehave(self):
        os.kill(os.getpid(), signal.SIGKILL)


class IsKilledOnce(Hasty):
    def choose(self, state, seed):
        if not Path("killed").exists():
            Path("killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return super().choose(state, seed)


class HangsWithAChild(Flawed):
    def misbehave(self):
        child = subprocess.Popen(["sleep", "600"])
        Path("pids.tmp").write_text(f"{os.getpid()} {child.pid}")
        Path("pids.tmp").rename("pids")
        child.wait()


class WaitsAtAGate(Hasty):
    """Once there is a file called `gate`, it says who it is and waits for that file to go."""

    def choose(self, state, seed):
        while Path("gate").exists():
            Path(f"waiting-{os.getppid()}").touch()
            time.sleep(0.02)
        return super().choose(state, seed)


class DiesAtOnce(Hasty):
    def __init__(self):
        os._exit(7)


class Central:
    def choose(self, state, seed):
        return min(state.legal_moves(), key=lambda move: abs(move - 3))


class WalksASet:
    def choose(self, state, seed):
        return next(iter({str(move) for move in state.legal_moves()}))


class Grumbles(Hasty):
    def choose(self, state, seed):
        warnings.warn("no <opening> book", stacklevel=1)
        return super().choose(state, seed)
