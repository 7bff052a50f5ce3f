"""The page behind nginx, set up with the lines that docs/browser.md gives."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.clicking import expect_position, press
from tests.web.visitors import FIXTURES, serving

MANUAL = Path(__file__).parents[2] / "docs" / "browser.md"
LOGIN = {"username": "ann", "password": "tide"}


@contextmanager
def nginx(folder, site, path):
    """Runs it on loopback in front of the site, and gives its port."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        pytest.skip("nginx is not installed")
    lines = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    lines = lines.replace("location / ", f"location {path} ")
    lines = lines.replace("http://127.0.0.1:8642/", site.url).replace("/etc/nginx", str(folder))
    (folder / "springtide.passwords").write_text("ann:{PLAIN}tide\n")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f" http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{port}; {lines} }} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "nginx.pid").exists():  # which it writes once it listens
                assert process.poll() is None
                time.sleep(0.02)
            yield port
        finally:
            process.terminate()


# Chromium sends `Sec-Fetch-Site` to loopback, as it does over HTTPS, but not to a name over HTTP.
@pytest.mark.parametrize(("name", "path"), [("127.0.0.1", "/"), ("games.test", "/games/")])
def test_the_page_works_behind_nginx_with_a_login(tmp_path, new_page, name, path):
    with serving(tmp_path / "games", ["games.test"]) as site, nginx(tmp_path, site, path) as port:
        root = f"http://{name}:{port}{path}"
        page = new_page(http_credentials=LOGIN)
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(root)
        page.locator(".box", has_text="Connect Four").click()
        expect(page.locator(".card h2").first).to_have_text("Connect Four")
        page.get_by_label("Seat 2").select_option(label="Person by link")
        press(page, "Start the game")
        assert page.get_by_label("Link of Yellow").input_value().startswith(f"{root}#/")
        page.keyboard.press("Escape")
        page.locator(".moves [data-move]").first.click()
        expect_position(page, 1)

        page.get_by_role("link", name="Springtide").click()
        chooser = page.locator("input[type=file]")
        (tmp_path / "large.jsonl").write_bytes(b" " * 3_000_000)
        chooser.set_input_files(tmp_path / "large.jsonl")
        expect(page.get_by_text("answered 413")).to_be_visible()
        chooser.set_input_files(FIXTURES / "new-bedford.jsonl")
        press(page, "Game")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the log").click()
        assert download.value.path().read_bytes() == (FIXTURES / "new-bedford.jsonl").read_bytes()
        assert all(address.startswith(root) for address in requested)
