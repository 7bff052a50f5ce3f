import time

import psutil

import springtide as st

BOTS = "tests.arena.bots"
FOUR = st.load("connect-four")
TEAMS = st.load("ahoy", factions=["bluefin", "mollusk", "blackfish", "shellfire"])


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
