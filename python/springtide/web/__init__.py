"""The table in the browser: a server, its page, and replays that need no server."""
