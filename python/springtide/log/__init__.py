"""The event log: records, writing, reading, replay, transcripts, archives and projections."""

from springtide.log.archive import ArchiveWriter, read_archive
from springtide.log.damage import LogWarning
from springtide.log.log import Log
from springtide.log.reading import read_log
from springtide.log.records import Header, Record
from springtide.log.transcript_reading import read_transcript
from springtide.log.transcript_writing import write_transcript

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
