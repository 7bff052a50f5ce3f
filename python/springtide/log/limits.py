"""How large a log, a transcript or a game in an archive may be. All are far above real use."""

MAX_LOG_BYTES = 16_000_000
MAX_TRANSCRIPT_BYTES = 4_000_000
MAX_BLOCK_BYTES = 16_000_000
"""For one block of an archive, both as stored and decompressed."""
MAX_LINE_BYTES = 1_000_000
"""Also for the header and the components of a game in an archive."""
MAX_LINES = 500_000
MAX_MOVES = 100_000
MAX_DEPTH = 32
