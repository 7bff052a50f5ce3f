"""Uses a plain install as a newcomer would. Run it with its Python, in an empty folder."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import springtide as st

COMMAND = Path(sys.executable).with_name("springtide")


def springtide(*arguments):
    return subprocess.run([COMMAND, *arguments], stdout=subprocess.PIPE, check=True).stdout


def play_every_game():
    for name in st.games():
        log = st.play(st.load(name), ["expert:sims=20", "mcts:sims=2"], 1, f"{name}.jsonl")
        assert log.is_finished, name
        assert "<svg" in log.state_at(len(log))._repr_svg_()
    springtide("verify", *(f"{name}.jsonl" for name in st.games()))


def ask_for_an_extra():
    ended = subprocess.run(
        [COMMAND, "play", "ahoy", "openspiel", "random"], capture_output=True, text=True
    )
    assert ended.returncode == 1, ended
    assert '".[openspiel]"' in ended.stderr, ended


def fetch(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(url, data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
        return reply.read().decode()


def sit_at_the_table():
    command = [COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            linked = re.findall(r'"/?(page/[\w.-]+)', fetch(f"{url}/"))
            assert linked
            for path in linked:
                assert fetch(f"{url}/{path}")
            boxes = fetch(f"{url}/api/boxes")
            assert all(name in boxes for name in st.games())
        finally:
            server.terminate()


if __name__ == "__main__":
    assert Path(st.__file__).is_relative_to(sys.prefix), f"this is not the install: {st.__file__}"
    play_every_game()
    ask_for_an_extra()
    sit_at_the_table()
