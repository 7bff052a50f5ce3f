import re

import pytest
from typer.testing import CliRunner

from springtide.cli import app


@pytest.fixture
def edited(tmp_path):
    """Makes a components file from the printed one, with some patterns replaced."""

    def edit(*changes):
        text = CliRunner().invoke(app, ["components", "tricky-tides"]).output
        for pattern, replacement in changes:
            text, count = re.subn(pattern, replacement, text, flags=re.MULTILINE)
            assert count
        (tmp_path / "mine.toml").write_text(text)
        return tmp_path / "mine.toml"

    return edit
