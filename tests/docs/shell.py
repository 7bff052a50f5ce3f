"""Runs a page's commands as a reader would, but briefly, and on loopback alone."""

import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from itertools import takewhile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import typer

from springtide.cli import app
from tests.bench import small as small_bench

RUN = {"springtide", "dask", "python", "cat", "cp", "echo", "ls", "mkdir", "printf", "sed"}
NOT_RUN = {
    "pip": "it installs packages; .ci/check-install tries that",
    "make": "it compiles the core and runs these very tests; .ci/run tries that",
    "cargo": "it compiles the core",
    "git": "it needs a clone",
    "source": "it needs a clone",
    "valgrind": "it needs the profiler, and a program that cargo builds",
    "nginx": "it needs nginx, set up for the reader's machine",
    "htpasswd": "it needs Apache's tools, and asks for a password",
}

# The first entry whose words a command has gives options to add. Of two values, the last counts.
BRIEFLY = {
    "arena connect-four": "--games 2",
    "arena openspiel:sims=100": "--games 4",
    "arena": "--games 12",
    "make-suite": "--positions 2 --play-outs 8 --sims 4",
    "rate": "--games 4",
    "self-play": "--games 2",
    "sweep": "--games 6 --training 48",
    "what-if": "--games 4",
    "bench --player": "--games 2",
    "bench": "--seconds 0.001",
    "review": "--sims 10",
    "serve": "--host 127.0.0.1 --port 0 --no-open",
    "train --minutes": "--minutes 0.005",
    "train": "--games 16",
}
SMALL_BUDGETS = {
    r"bench (?=--peer)": "bench rising-tide ",
    r"\bsims=\d{3,}": "sims=30",
    r"\btime=[\d.]+": "time=0.002",
    r"(?<= )(expert|mcts)(?= |$)": r"\1:sims=20",
}

# A line with its continuations, and any here-document that it opens.
_COMMAND = re.compile(r"^[^#\s](?:\\\n|.)*?(?:<<'?(\w+)'?.*\n(?s:.*?)^\1$|$)", re.MULTILINE)
# However short `--seconds` is, each measure does one whole batch of work.
_SMALL_BENCH = shlex.join(["python", small_bench.__file__])
_PATIENCE = 300  # seconds, so that a command that hangs does not hang the tests


def commands_of(block):
    return [found[0].replace("\\\n", " ") for found in _COMMAND.finditer(block)]


def words_of(command):
    """The program and its arguments, up to any pipe or redirection."""
    words = shlex.shlex(command.partition("\n")[0], posix=True, punctuation_chars=True)
    words.whitespace_split = True
    return list(takewhile(lambda word: word[:1] not in set("|&<>;"), words))


def check_options(name, *arguments):
    """Parse a `springtide` command as it is written, since `BRIEFLY` overrides some options."""
    if "--help" not in (name, *arguments):
        typer.main.get_command(app).commands[name].make_context(name, list(arguments))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Shell(ExitStack):
    """Works in the current folder. What it starts in the background ends when it is closed."""

    def __init__(self):
        super().__init__()
        self._ports = {}

    def run(self, command):
        words = words_of(command)
        if words[0] in NOT_RUN:
            return
        assert words[0] in RUN, f"add {words[0]} to RUN, or to NOT_RUN with the reason"
        if words[0] == "springtide":
            check_options(*words[1:])
        if words[0] == "dask" or "--cluster" in words:
            assert "127.0.0.1" in command, "an example's cluster must be on loopback"
        script = self._on_free_ports(_made_brief(command, words))
        if words[:2] == ["springtide", "serve"] and "--links" not in words:
            self._visit(script.removesuffix("&"))
        elif script.endswith("&"):
            self._start(script.removesuffix("&"), subprocess.DEVNULL)
        else:
            process = self._start(script, subprocess.PIPE)
            said, _ = process.communicate("quit\n", _PATIENCE)
            assert process.returncode == 0, said[-2000:]

    def _on_free_ports(self, script):
        def moved(address):
            return f"127.0.0.1:{self._ports.setdefault(address[1], free_port())}"

        if "dask scheduler" in script and "--port" not in script:
            port = self._ports.setdefault("8786", free_port())  # Dask's default
            script = script.replace("dask scheduler", f"dask scheduler --port {port}")
        return re.sub(r"127\.0\.0\.1:([1-9]\d*)", moved, script)

    def _visit(self, script):
        server, said = self._start(script, subprocess.PIPE), ""
        while not (url := re.search(r"http://127\.0\.0\.1:\d+", said)):
            line = server.stdout.readline()
            assert line, said
            said += line
        with build_opener(ProxyHandler({})).open(url[0], timeout=_PATIENCE) as reply:
            assert b"<html" in reply.read()
        _stop(server)

    def _start(self, script, output):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        process = subprocess.Popen(
            ["bash", "-e", "-c", script],
            env=os.environ | {"PATH": path},
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )
        self.enter_context(process)
        self.callback(_stop, process)
        return process


def _made_brief(command, words):
    if words[0] not in ("springtide", "dask"):
        return command
    command = re.sub(r"\s+#.*", "", command)
    for large, small in SMALL_BUDGETS.items():
        command = re.sub(large, small, command)
    added = next((more for key, more in BRIEFLY.items() if set(key.split()) <= set(words)), "")
    program = _SMALL_BENCH if words[1] == "bench" else "command springtide"
    return f'springtide() {{ {program} "$@" {added}; }}; {command}'


def _stop(process):
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
