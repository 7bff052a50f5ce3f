"""The container of an archive: numbered, checked, compressed blocks.

The signature and each block's head are Zstandard skippable frames, so that the whole file is a
valid Zstandard stream.
"""

import os
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from springtide.errors import LogError
from springtide.log.limits import MAX_BLOCK_BYTES
from springtide.log.records import require_format

GAME, COMPONENTS = b"G", b"C"

_SKIPPABLE = struct.Struct("<II")
_SKIPPABLE_MAGIC = 0x184D2A53
_NAME = b"springtide archive"
_WORD = struct.Struct("<I")
_FIELDS = struct.Struct("<cIII")
_HEAD_START = _SKIPPABLE.pack(_SKIPPABLE_MAGIC, _FIELDS.size + _WORD.size)
_HEAD_BYTES = len(_HEAD_START) + _FIELDS.size + _WORD.size
_LEVEL = 9
_CHUNK_BYTES = 1 << 16

COMMITTED = _HEAD_START[0]
PENDING = COMMITTED ^ 0xFF
"""The first byte of a run of blocks that count only once they have all been written."""

SIGNATURE = _SKIPPABLE.pack(_SKIPPABLE_MAGIC, len(_NAME) + _WORD.size) + _NAME
_FORMAT = 1
"""Of the blocks. Each game's header has a format of its own."""
OPENING = SIGNATURE + _WORD.pack(_FORMAT)


class Block(NamedTuple):
    kind: bytes
    number: int
    """Each kind counts from 1."""
    size: int
    crc: int
    start: int
    """Where its compressed data lies in the file."""


def pack(kind: bytes, number: int, content: bytes) -> bytes:
    import zstandard  # slow to import

    data = zstandard.compress(content, _LEVEL)
    if max(len(content), len(data)) > MAX_BLOCK_BYTES:
        raise LogError(f"it is larger than the limit of {MAX_BLOCK_BYTES:,} bytes")
    head = _HEAD_START + _FIELDS.pack(kind, number, len(data), zlib.crc32(data))
    return head + _WORD.pack(zlib.crc32(head)) + data


class BlockReader:
    """Walks over the blocks that a file had when it was opened, reading only what is asked for."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        opening = file.read(len(OPENING))
        if len(opening) < len(OPENING) or not opening.startswith(SIGNATURE):
            raise LogError("it is not a Springtide archive")
        require_format(_WORD.unpack_from(opening, len(SIGNATURE))[0], _FORMAT)
        self.size = file.seek(0, os.SEEK_END)
        self.end = len(OPENING)
        """Where the last whole block ends. After the walk, anything beyond is torn."""
        self.counts = {GAME: 0, COMPONENTS: 0}

    def __iter__(self) -> Iterator[Block]:
        written = self._end_before_zeros()
        while self.end + _HEAD_BYTES <= written:
            block = self._block_at(self.end)
            if block is None or block.start + block.size > self.size:
                return
            # Sound data may end in zeros too, so there its check decides.
            if block.start + block.size > written and self._data(block) is None:
                return
            self.end = block.start + block.size
            self.counts[block.kind] = block.number
            yield block

    def content(self, block: Block) -> bytes:
        import zstandard  # slow to import

        if (data := self._data(block)) is None:
            raise LogError(f"the block at byte {block.start} was changed: its check does not match")
        try:
            if not 0 <= zstandard.frame_content_size(data) <= MAX_BLOCK_BYTES:
                raise LogError(
                    f"it does not declare a size within the limit of {MAX_BLOCK_BYTES:,} bytes,"
                    " decompressed"
                )
            return zstandard.decompress(data)
        except zstandard.ZstdError as problem:
            raise LogError(f"it cannot be decompressed: {problem}") from None

    def _data(self, block: Block) -> bytes | None:
        """The block's compressed data, if its check matches."""
        self._file.seek(block.start)
        data = self._file.read(block.size)
        return data if zlib.crc32(data) == block.crc else None

    def _end_before_zeros(self) -> int:
        """A power cut can leave a file its new length, with zeros where the data never arrived."""
        for start in reversed(range(0, self.size, _CHUNK_BYTES)):
            self._file.seek(start)
            if kept := self._file.read(min(_CHUNK_BYTES, self.size - start)).rstrip(b"\0"):
                return start + len(kept)
        return 0

    def _block_at(self, start: int) -> Block | None:
        """None if the blocks from here on are pending."""
        self._file.seek(start)
        head = self._file.read(_HEAD_BYTES)
        if head.startswith(bytes([PENDING]) + _HEAD_START[1:]):
            return None
        # With a check of its own, a damaged size is not mistaken for a torn end.
        if head[-_WORD.size :] != _WORD.pack(zlib.crc32(head[: -_WORD.size])) or (
            len(head) < _HEAD_BYTES or not head.startswith(_HEAD_START)
        ):
            raise LogError(f"the block at byte {start} was changed: its check does not match")
        kind, number, size, crc = _FIELDS.unpack_from(head, len(_HEAD_START))
        if kind not in self.counts:
            raise LogError(f"the block at byte {start} is of an unknown kind, {kind!r}")
        if number != (due := self.counts[kind] + 1):
            what = "game" if kind == GAME else "set of components"
            cause = "repeated" if number < due else "missing or reordered"
            raise LogError(f"a block is {cause}: {what} {number} is at byte {start}, not {due}")
        if size > MAX_BLOCK_BYTES:
            raise LogError(f"it is larger than the limit of {MAX_BLOCK_BYTES:,} bytes")
        return Block(kind, number, size, crc, start + _HEAD_BYTES)
