"""A plain install stays light, and says how to get what it lacks."""

import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import springtide as st
from springtide._util.extras import needs_extra

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


@pytest.fixture
def without(monkeypatch):
    def without(package):
        for name in list(sys.modules):
            if name.startswith(("springtide.adapters.", f"{package}.")):
                monkeypatch.delitem(sys.modules, name)
        monkeypatch.setitem(sys.modules, package, None)

    return without


@pytest.mark.parametrize(
    ("extra", "package"),
    [("openspiel", "open_spiel"), ("pettingzoo", "pettingzoo"), ("vector", "numpy")],
)
def test_an_adapter_without_its_extra_says_how_to_install_it(without, extra, package):
    assert extra in PROJECT["optional-dependencies"]
    without(package)
    with pytest.raises(st.SpringtideError) as refusal:
        import_module(f"springtide.adapters.{extra}")
    assert isinstance(refusal.value, ImportError)
    assert f"needs the package {package}" in str(refusal.value)
    assert f'pip install ".[{extra}]"' in str(refusal.value)


def test_the_command_line_says_so_too(without, run):
    without("open_spiel")
    outcome = run("play", "connect-four", "openspiel", "random")
    assert outcome.status == 1
    assert '".[openspiel]"' in outcome.err


def test_a_fault_in_springtide_itself_is_not_blamed_on_an_extra():
    with pytest.raises(ModuleNotFoundError), needs_extra("vector", "this"):
        import_module("springtide.nowhere")


def test_importing_the_package_loads_no_game_no_tool_and_only_one_other_library():
    """This is what keeps the import quick. `benches/test_import.py` times it."""
    code = "import sys; old = {*sys.modules}; import springtide; print(*{*sys.modules} - old)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    libraries = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert libraries <= {"springtide", "msgspec", "typing_extensions"}
    slow = {"asyncio", "concurrent.futures", "importlib.metadata", "logging", "multiprocessing"}
    tools = {f"springtide.{name}" for name in ("adapters", "bench", "cli", "web")}
    games = {f"springtide.games.{game.replace('-', '_')}" for game in st.games()}
    assert not loaded & (slow | tools | games)
