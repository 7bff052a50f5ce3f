"""The event log: records, writing, reading, replay, transcripts, archives and projections."""

from importlib import import_module
from typing import TYPE_CHECKING

from springtide.log.damage import LogWarning
from springtide.log.log import Log
from springtide.log.reading import read_log
from springtide.log.records import Header, Record

# These are imported at their first use, to keep `import springtide` quick.
_MODULE_OF = {
    "ArchiveWriter": "archive",
    "read_archive": "archive",
    "read_transcript": "transcript_reading",
    "write_transcript": "transcript_writing",
}

if TYPE_CHECKING:
    from springtide.log.archive import ArchiveWriter, read_archive
    from springtide.log.transcript_reading import read_transcript
    from springtide.log.transcript_writing import write_transcript
else:

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


__all__ = [
    "ArchiveWriter",
    "Header",
    "Log",
    "LogWarning",
    "Record",
    "read_archive",
    "read_log",
    "read_transcript",
    "write_transcript",
]
