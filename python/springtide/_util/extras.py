"""Packages that only some of Springtide needs, and what to say when one is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from springtide.errors import SpringtideError


class MissingExtraError(SpringtideError, ImportError):
    """A package of an extra is not installed. It is also what a failed import should raise."""


def how_to_install(extra: str) -> str:
    return f'run pip install ".[{extra}]" in a clone of Springtide'


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of an extra's packages, so that a missing one says how to install it.

    with needs_extra("openspiel", "the OpenSpiel adapter"):
        import pyspiel
    """
    try:
        yield
    except ModuleNotFoundError as missing:
        package = (missing.name or "").partition(".")[0]
        if package == "springtide":
            raise
        absent = f"the package {package}, which" if package else "a package that"
        raise MissingExtraError(
            f"{purpose} needs {absent} is not installed: {how_to_install(extra)}",
            name=missing.name,
        ) from None
