"""An archive's games are reused only for the very players that played them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import springtide as st
from springtide.ai import networks
from springtide.ai.arena import read_run, run_arena
from springtide.ai.arena.fingerprints import fingerprint
from springtide.ai.expert import Expert
from springtide.ai.mcts import Mcts
from tests.arena.helpers import FOUR

BOT = """
from pathlib import Path

class Bot:
    def choose(self, state, seed):
        import style
        diary = Path("diary.txt")
        diary.write_text(diary.read_text() + ".")
        column = style.COLUMN + int(Path("offset.txt").read_text())
        return min(state.legal_moves(), key=lambda move: abs(move - column))
"""
FILES = {"mine.py": BOT, "style.py": "COLUMN = 1", "offset.txt": "1", "diary.txt": ""}
SCRIPT = """
import dataclasses, enum, functools
from springtide.ai.arena.fingerprints import fingerprint

WEIGHT = 2

class Mood(enum.Enum):
    CALM = 1

@dataclasses.dataclass
class Bot:
    words: set
    mood: Mood = Mood.CALM

    @functools.cached_property
    def size(self):
        return len(self.words)

    def choose(self, state, seed):
        return WEIGHT * self.size + (state in {"x", "y", "z"})

print(fingerprint(Bot({"a", "b", "c", "d"})))
"""


@pytest.fixture
def mine(monkeypatch):
    for name, text in FILES.items():
        Path(name).write_text(text)
    monkeypatch.syspath_prepend(Path.cwd())
    return ["mine:Bot", "random"]


def test_a_change_to_any_file_that_a_bot_uses_is_refused(mine):
    first = run_arena(FOUR, mine, 2, seed=1, archive="run.sta")
    stored = Path("run.sta").read_bytes()
    for name in ("mine.py", "style.py", "offset.txt"):
        Path(name).write_text(FILES[name] + "0" * (name != "mine.py") + "\n")
        for games in (2, 4):
            with pytest.raises(st.LogError, match=f"{name}', which has changed"):
                run_arena(FOUR, mine, games, archive="run.sta")
        Path(name).write_text(FILES[name])
    assert (Path("run.sta").read_bytes(), read_run("run.sta")) == (stored, first)


def test_the_same_bot_resumes_in_another_folder_whatever_it_has_written(mine, monkeypatch):
    run_arena(FOUR, mine, 4, seed=1, archive="whole.sta")
    run_arena(FOUR, mine, 2, seed=1, archive="cut.sta")
    Path("moved").mkdir()
    for name in [*FILES, "whole.sta", "cut.sta"]:
        Path(name).rename(Path("moved", name))
    monkeypatch.chdir("moved")
    monkeypatch.syspath_prepend(Path.cwd())
    run_arena(FOUR, mine, 4, archive="cut.sta")
    assert Path("cut.sta").read_bytes() == Path("whole.sta").read_bytes()


def test_a_bot_that_crashed_in_every_game_is_known_again_once_it_is_mended(mine):
    Path("style.py").write_text("import os; os._exit(3)")
    assert run_arena(FOUR, mine, 1, archive="run.sta").results[0].forfeits == {"crash": 1}
    Path("style.py").write_text(FILES["style.py"])
    with pytest.raises(st.LogError, match=r"style.py"):
        run_arena(FOUR, mine, 1, archive="run.sta")


def test_a_file_that_changes_in_mid_run_stops_it(mine):
    def change():
        Path("other.txt").write_text("2")
        Path("other.txt").replace("offset.txt")

    with pytest.raises(st.SpringtideError, match=r"offset.txt, which a player uses, changed"):
        run_arena(FOUR, mine, 2000, on_game=change)


@pytest.mark.parametrize(
    "make", [lambda w: f"casual:weights={w}", lambda w: Expert(sims=1, weights=w)]
)
def test_other_weights_at_the_same_path_are_refused(make):
    game, weights = st.load("new-bedford"), Path("best.safetensors")
    shutil.copy(Path(networks.__file__).parent / "weights" / f"{game.id}.safetensors", weights)
    run_arena(game, [make(weights)], 1, archive="run.sta")
    assert run_arena(game, [make(weights)], 1, archive="run.sta").games == 1
    retrained = bytearray(weights.read_bytes())
    retrained[-4] ^= 1
    weights.write_bytes(retrained)
    with pytest.raises(st.LogError, match=r"best.safetensors', which has changed"):
        run_arena(game, [make(weights)], 1, archive="run.sta")


def test_an_object_with_other_arguments_is_refused():
    class Column:
        def __init__(self, place):
            self.place = place

        def choose(self, state, seed):
            return state.legal_moves()[self.place]

    run_arena(FOUR, [Column(0), "random"], 2, archive="run.sta")
    assert run_arena(FOUR, [Column(0), "random"], 2, archive="run.sta").games == 2
    with pytest.raises(st.LogError, match=r"other code or settings for the players .*Column"):
        run_arena(FOUR, [Column(-1), "random"], 2, archive="run.sta")


def test_another_build_of_springtide_is_refused(monkeypatch):
    run_arena(FOUR, ["mcts:sims=5"], 1, archive="run.sta")
    monkeypatch.setattr("springtide.ai.arena.run.build_digest", lambda: "0" * 16)
    with pytest.raises(st.LogError, match="another build of Springtide"):
        run_arena(FOUR, ["mcts:sims=5"], 1, archive="run.sta")


def test_a_scripts_bot_is_known_by_its_code_and_values_and_not_by_its_layout():
    def printed(script, hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-c", script], env=environment)

    first = printed(SCRIPT, "1")
    assert printed(f"# a comment\nGAMES = 40\n{SCRIPT}", "2") == first
    for old, new in [("WEIGHT = 2", "WEIGHT = 3"), ("WEIGHT *", "WEIGHT +"), ('"d"', '"e"')]:
        assert printed(SCRIPT.replace(old, new), "1") != first


def test_arrays_and_evaluators_are_part_of_a_fingerprint():
    import numpy as np

    def searcher(last):
        values = np.append(np.zeros(5000), last)
        return Mcts(loop="python", evaluator=lambda state, seed: values[-2:])

    assert fingerprint(searcher(1)) == fingerprint(searcher(1)) != fingerprint(searcher(2))
