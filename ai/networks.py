"""Weights files: finding them, reading them, and checking what they were trained on."""

import os
import re
import warnings
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec

from springtide import _core
from springtide._util.arguments import shown
from springtide._util.files import new_file, read_bytes, reporting
from springtide.ai.calibration import Calibration, sharpened
from springtide.engine.game import Game
from springtide.errors import SpringtideError
from springtide.games.registry import is_first_game

WEIGHTS_FORMAT = 2
MAX_WEIGHTS_BYTES = 64_000_000

ADAPTED = re.compile(r"adapted:[0-9a-f]{16}")

_SHIPPED = Path(__file__).parent / "weights"


class NetworkWarning(UserWarning):
    """`expert` plays on, but not at its best."""


class Stamp(msgspec.Struct, frozen=True):
    """What a network was trained on."""

    format: int
    game: str
    revision: int
    inputs: int
    """The revision of the game's inputs."""
    components: str
    """A digest."""
    games: Annotated[int, msgspec.Meta(ge=0, le=10**12)]
    """Games of self-play."""
    confidence: Annotated[float, msgspec.Meta(ge=0.1, le=10)] = 1.0
    """The exponent for the chances which are shown, where none of the `calibrations` fits."""
    calibrations: tuple[Calibration, ...] = ()

    @classmethod
    def of(cls, game: Game, games: int) -> "Stamp":
        digest = sha256(msgspec.json.encode(game.components, order="sorted")).hexdigest()[:16]
        return cls(
            WEIGHTS_FORMAT, game.id, game.revision, game.native.inputs_revision, digest, games
        )

    def lacks_margins(self, game: Game) -> bool:
        """In format 1, the margins of a team's network are untrained, and have to be cleared."""
        return self.format == 1 and game.sides == 1


class Weights:
    """A network from a file."""

    def __init__(self, path: Path) -> None:
        file = read_bytes(path, MAX_WEIGHTS_BYTES, SpringtideError)
        try:
            self.network = _core.Network(file)
            self.stamp = msgspec.json.decode(self.network.stamp, type=Stamp)
        except (SpringtideError, msgspec.DecodeError, RecursionError) as problem:
            raise SpringtideError(f"{path} is not a weights file: {problem}") from None
        if not 1 <= self.stamp.format <= WEIGHTS_FORMAT:
            raise SpringtideError(
                f"{path} has weights format {self.stamp.format}, and this release reads"
                f" 1 to {WEIGHTS_FORMAT}: upgrade Springtide"
            )
        self.digest = sha256(file).hexdigest()[:16]
        self._path = path
        self._last_checked: Game | None = None
        self._fitted: _core.Network | None = None

    def __reduce__(self) -> tuple[type["Weights"], tuple[Path]]:
        return Weights, (self._path,)

    def for_game(self, game: Game) -> _core.Network:
        """The network, with a warning if it learned other components or rules."""
        if game is not self._last_checked:
            self.fitted_to(game)
            wanted = Stamp.of(game, self.stamp.games)
            # A game that is cut short for a learner needs no strong play.
            if wanted.components == self.stamp.components or not is_first_game(game):
                self._warn_of_changes(wanted)
            self._last_checked = game
        return self._fitted or self.network

    def shown(self, game: Game, chances: list[float], simulations: float) -> list[float]:
        """The network's chances for each seat, calibrated for play with searches of this size."""
        for calibration in self.stamp.calibrations:
            if calibration.fits(game):
                return calibration.for_searches_of(simulations).corrected(chances)
        return sharpened(chances, self.stamp.confidence, game.sides == 1)

    def fitted_to(self, game: Game) -> _core.Network:
        """The network, if it can read this game's positions at all.

        A game only ever adds inputs, so an older network just ignores the new ones.
        """
        if self.stamp.game != game.id:
            raise SpringtideError(f"{self._path} is for {shown(self.stamp.game)}, not {game.id}")
        if not 1 <= self.stamp.inputs <= game.native.inputs_revision:
            raise SpringtideError(
                f"{self._path} reads other inputs than this release gives;"
                f" `springtide train {game.id}` makes a network that reads these"
            )
        if self.network.units(game.players) == 0:
            raise SpringtideError(f"{self._path} has no network for {game.players} players")
        if self._fitted is None:
            is_narrow = self.stamp.inputs < game.native.inputs_revision
            network = self.network.widened(game.native) if is_narrow else self.network
            self._fitted = network.without_margins() if self.stamp.lacks_margins(game) else network
        return self._fitted

    def _warn_of_changes(self, wanted: Stamp) -> None:
        found = self.stamp
        command = f"springtide train {wanted.game} --from shipped --minutes 1"
        remedy = f"`{command}`, with the game's options, adapts it"
        if (found.components, found.revision) != (wanted.components, wanted.revision):
            other = "components" if found.components != wanted.components else "rules"
            message = f"the network was trained on other {other}, so it may play worse; {remedy}"
            warnings.warn(message, NetworkWarning, stacklevel=1)


@cache
def shipped_weights(game_id: str) -> Weights | None:
    path = _SHIPPED / f"{game_id}.safetensors"
    return Weights(path) if path.exists() else None


def named_weights(name: str) -> Weights:
    """By the path of a file or, for a network that a study has adapted, as `adapted:DIGEST`."""
    if not ADAPTED.fullmatch(name):
        return Weights(Path(name))
    if not adapted_path(name).exists():
        raise SpringtideError(f"{name} is not in {cache_folder()}; run its study again to make it")
    return _adapted_weights(adapted_path(name))


_adapted_weights = lru_cache(maxsize=8)(Weights)


def cache_folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "springtide")
    return Path(os.environ.get("SPRINGTIDE_CACHE") or usual).absolute()


def adapted_path(name: str) -> Path:
    return cache_folder() / f"{name.replace(':', '-')}.safetensors"


def keep_adapted(file: bytes) -> str:
    """Gives the network's name, which is the same on every machine."""
    name = f"adapted:{sha256(file).hexdigest()[:16]}"
    keep_in_cache(adapted_path(name), file)
    return name


def keep_in_cache(path: Path, content: bytes) -> None:
    try:
        with reporting(path.parent, "write"):
            path.parent.mkdir(parents=True, exist_ok=True)
        with new_file(path, replace=True) as file:
            file.write(content)
    except SpringtideError as refusal:
        raise SpringtideError(f"{refusal}. Set SPRINGTIDE_CACHE to another folder") from None
