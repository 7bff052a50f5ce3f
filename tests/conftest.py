import io
import sys
import warnings
from pathlib import Path
from typing import NamedTuple

import pytest

from springtide.cli import main
from springtide.engine.components import components_path
from springtide.games.registry import title_of
from tests.web import NO_BROWSER

pytest.register_assert_rewrite(
    "tests.suite", "tests.games", "tests.web.leaks", "tests.web.visitors"
)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if left_out := [report for report in skipped if NO_BROWSER in str(report.longrepr)]:
        terminalreporter.write_line(
            f"LEFT OUT: {len(left_out)} browser tests did not run, as {NO_BROWSER}."
            " On Debian: apt-get install chromium",
            yellow=True,
            bold=True,
        )


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPRINGTIDE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def on_a_share(monkeypatch):
    """As on SMB, where a lock bars reading through any other descriptor."""
    fcntl, real_open = pytest.importorskip("fcntl"), Path.open

    def strict_open(path, mode="r", *rest, **named):
        if mode == "rb":
            with real_open(path, mode) as probe:
                fcntl.flock(probe, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return real_open(path, mode, *rest, **named)

    monkeypatch.setattr(Path, "open", strict_open)


@pytest.fixture
def run(monkeypatch, capsys, in_an_empty_folder):
    """Runs the `springtide` command in this process, which is much quicker than a new one."""

    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "argv", ["springtide", *map(str, arguments)])
        monkeypatch.setattr(sys, "path", list(sys.path))
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with warnings.catch_warnings(action="default"), pytest.raises(SystemExit) as end:
            main()
        return Outcome(end.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def short_new_bedford(tmp_path):
    """A components file for a game of four rounds."""
    path = tmp_path / "short.toml"
    text = components_path(title_of("new-bedford")).read_text()
    path.write_text(text.replace("rounds = 12", "rounds = 4"))
    return path
