"""Every example in the README and the docs works: a page's blocks in order, in an empty folder."""

import re
import sys
from pathlib import Path

import pytest

from tests.docs.pages import PAGES, ROOT, blocks_of, player_modules
from tests.docs.shell import Shell, commands_of, words_of

NOT_PROGRAMS = {
    "text": "output, notation or a diagram",
    "json": "a piece of a file",
    "toml": "a piece of a file",
    "rust": "a piece of the core, which cannot be compiled alone",
    "nginx": "settings for nginx, which is not installed with the tests",
}


def run_page(page):
    blocks, names = blocks_of(page), {"__name__": "__main__"}
    for file_name, text in player_modules(blocks).items():
        Path(file_name).write_text(text, encoding="utf-8")
    with Shell() as shell:
        for block in blocks:
            if block.file_name:
                Path(block.file_name).write_text(block.text, encoding="utf-8")
            if block.language == "python":
                # The blank lines make a traceback point into the page.
                exec(compile("\n" * block.line + block.text, page, "exec"), names)
            elif block.language == "sh":
                for command in commands_of(block.text):
                    print(f"$ {command}")
                    shell.run(command)
            else:
                assert block.language in NOT_PROGRAMS, f"the fence at line {block.line}"


@pytest.fixture
def as_a_reader(tmp_path, in_an_empty_folder, monkeypatch):
    """Modules that a page saves can be imported, and the next page can reuse their names."""
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for saved in tmp_path.glob("*.py"):
        sys.modules.pop(saved.stem, None)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.stem
)
def test_the_examples_run(page, as_a_reader):
    run_page(page)


def test_the_make_commands_name_targets_that_exist():
    targets = set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    scripts = [block.text for page in PAGES for block in blocks_of(page) if block.language == "sh"]
    commands = [words_of(command) for script in scripts for command in commands_of(script)]
    named = {word for words in commands if words[0] == "make" for word in words[1:]}
    assert "demo" in named
    assert {word for word in named if "=" not in word} <= targets


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        ("```python\nimport springtide as st\nst.load('chess')\n```", "no game called"),
        ("```sh\nspringtide games\nspringtide verify \\\n  absent.jsonl  # why\n```", "absent"),
        ("```sh\nspringtide arena ahoy random --games 0\n```", "range|greater than"),
        ("```sh\nspringtide serve --prot 80\n```", "--prot"),
        ("```sh\ntelnet\n```", "add telnet to RUN"),
        ("```bash\nspringtide games\n```", "the fence at line 1"),
    ],
    ids=["python", "command", "overridden value", "option", "program", "language"],
)
def test_a_broken_example_is_caught(example, cause, as_a_reader):
    page = Path("page.md")
    page.write_text(example)
    with pytest.raises(Exception, match=cause):
        run_page(page)
