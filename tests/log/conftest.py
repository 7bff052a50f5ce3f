import io
import sys
import warnings

import pytest

from springtide.cli import main
from tests.log.helpers import Outcome


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the `springtide` command in this process, which is much quicker than a new one."""

    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "argv", ["springtide", *map(str, arguments)])
        monkeypatch.setattr(sys, "path", list(sys.path))
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with warnings.catch_warnings(), pytest.raises(SystemExit) as end:
            main()
        return Outcome(end.value.code, *capsys.readouterr())

    return run
