"""Refusals that have an HTTP status of their own. Their words may be shown to anyone."""

from springtide.errors import SpringtideError


class RequestError(SpringtideError):
    status = 400


class ForbiddenError(RequestError):
    status = 403


class MissingError(RequestError):
    status = 404


class StaleError(RequestError):
    status = 409


class FullError(RequestError):
    status = 429


def without_advice(refusal: SpringtideError) -> str:
    """The cause alone: a log's remedy is given in Python, which is of no use on a page."""
    return str(refusal).partition(". log.fork")[0].rstrip(".")
