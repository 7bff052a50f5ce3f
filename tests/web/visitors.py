"""A server on loopback, and people who use it over HTTP."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx

import springtide as st
from springtide.web.folder import Folder
from springtide.web.server import Server

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"


class Site:
    def __init__(self, url, folder):
        self.url = url
        self.folder = folder
        self.http = httpx.Client(base_url=f"{url}api/", timeout=120, trust_env=False, verify=False)

    def begin(self, game, *seats, think=0.05, **options):
        """A visitor for each person's seat."""
        options = {"players": len(seats), **options}
        body = {"game": game, "seats": seats, "options": options, "think": think}
        return self.seated(self.http.post("games", json=body))

    def seated(self, response):
        assert response.status_code == 201, response.text
        id, keys = response.json()["id"], response.json()["keys"]
        return [Visitor(self, id, key) for key in keys.values()] or [Visitor(self, id)]

    def upload(self, data):
        return self.seated(self.http.post("uploads", content=data))[0]

    def listed(self):
        return self.http.get("games").json()["games"]


class Visitor:
    def __init__(self, site, id, key=None):
        self.site, self.id, self.key = site, id, key

    def at(self, site):
        return Visitor(site, self.id, self.key)

    @property
    def stranger(self):
        return Visitor(self.site, self.id)

    @property
    def link(self):
        return f"{self.site.url}#/{self.id}/{self.key or ''}"

    def log(self):
        """The truth, from the server's folder."""
        return st.read_log(Folder(self.site.folder).find(self.id).path)

    def get(self, path="", **query):
        return self.site.http.get(f"games/{self.id}{path}", params=query, headers=self._headers())

    def post(self, path, **body):
        return self.site.http.post(f"games/{self.id}{path}", json=body, headers=self._headers())

    def look(self, **query):
        response = self.get(**query)
        assert response.status_code == 200, response.text
        return response.json()

    def wait(self, **query):
        """Until this seat is asked, or the game is over."""
        snapshot = self.look(**query)
        while snapshot["is_live"] and not snapshot["turn"]:
            snapshot = self.look(wait=snapshot["version"], **query)
        return snapshot

    def move(self):
        """Make the first move on offer, once it is this seat's turn. Gives what was answered."""
        snapshot = self.wait()
        response = self.post(
            "/moves", at=snapshot["at"], move=snapshot["turn"]["offers"][0]["move"]
        )
        assert response.status_code == 200, response.text
        return snapshot

    def propose(self, kind, **more):
        return self.post("/proposals", at=self.look()["at"], kind=kind, **more)

    def vote(self, agrees):
        snapshot = self.look()
        number = snapshot["proposal"]["number"]
        return self.post("/votes", at=snapshot["at"], proposal=number, agrees=agrees)

    def _headers(self):
        return {"seat-key": self.key} if self.key else {}


def to_move(people):
    """The one of these visitors who is asked next; None once the game is over."""
    while True:
        snapshots = [person.look() for person in people]
        for person, snapshot in zip(people, snapshots, strict=True):
            if snapshot["turn"]:
                return person
        if not snapshots[-1]["is_live"]:
            return None
        if len({snapshot["version"] for snapshot in snapshots}) == 1:
            people[0].look(wait=snapshots[0]["version"])


@contextmanager
def serving(folder, names=(), port=0, players=()):
    server = Server(Folder(folder), "127.0.0.1", port, names, dict(players))
    thread = threading.Thread(target=server.run)
    thread.start()
    site = Site(server.url, folder)
    try:
        site.listed()  # so that it has started before it can be stopped
        yield site
    finally:
        site.http.close()
        server.should_exit = True
        thread.join()


@contextmanager
def process(folder, **streams):
    """`springtide serve` itself."""
    command = [sys.executable, "-m", "springtide", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **streams) as server:
        try:
            site = Site(re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0], folder)
            with site.http:
                yield server, site
        finally:
            server.kill()
