"""The event log: records, writing, reading, replay and projections."""

from springtide.log.log import Log
from springtide.log.reading import read_log
from springtide.log.records import Header, Record

__all__ = ["Header", "Log", "Record", "read_log"]
