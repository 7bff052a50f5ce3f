"""What requests can make the server spend. docs/browser.md states these."""

import os

LEAST_THINK_SECONDS = 0.05
MOST_THINK_SECONDS = 10.0
THINKS_IN_A_TURN = 5
"""An expert's decisions in one turn, trick or round together take this many times its time."""
SEARCHES_AT_ONCE = max(2, min((os.cpu_count() or 1) - 1, 8))
BOTS_ONLY_SEARCHES_AT_ONCE = SEARCHES_AT_ONCE // 2
WATCHED_SECONDS = 2
"""For so long after a page has asked about a game, that game counts as watched."""

MAX_UPLOAD_BYTES = 2_000_000
MAX_REQUEST_BYTES = 10_000
"""For all but an upload, a side line and a position that is being set up."""
MAX_ANALYSIS_BYTES = 60_000
MAX_SIDE_LINE = 400
MAX_WAITING_ANALYSES = 8

MAX_OPEN_GAMES = 100
IDLE_SECONDS = 300
"""A game that nobody has asked about for so long makes room for another."""
MAX_FILES = 5_000

MAX_WAITING_REVIEWS = 4
REVIEW_SECONDS = 600
