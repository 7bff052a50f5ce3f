"""Every way that Springtide refuses. A refusal names its cause and changes nothing."""


class SpringtideError(Exception):
    """The base of every refusal."""


class IllegalMoveError(SpringtideError):
    """A move that is not among the legal moves."""


class LogError(SpringtideError):
    """A log that cannot be read, written or verified."""


class UsageError(SpringtideError):
    """An unknown game, option, player or setting, or an argument out of range."""


class EngineFaultError(SpringtideError):
    """The native core could not go on. No input should be able to cause this."""
