"""Serving one of our players over the engine protocol."""

from typing import IO

import msgspec

from springtide._util.arguments import shown
from springtide.ai.own_bots import parameters_of
from springtide.ai.players import Player, deciding_seat, name_of
from springtide.ai.protocol import messages
from springtide.ai.search_results import SearchResult
from springtide.ai.specs import player
from springtide.engine.game import Game
from springtide.engine.state import State
from springtide.engine.structs import encode
from springtide.errors import SpringtideError, UsageError
from springtide.games.registry import configure, restore
from springtide.log.records import Record

_decode = msgspec.json.Decoder(messages.ToEngine).decode


def serve_engine(spec: str, orders: IO[bytes], replies: IO[bytes]) -> None:
    """Until `quit` or the end of the input. A bad line gets an `error`, and changes nothing."""
    served = _Served(spec)
    while line := orders.readline(messages.MAX_LINE_BYTES + 1):
        if len(line) > messages.MAX_LINE_BYTES:
            raise SpringtideError(f"a line has more than {messages.MAX_LINE_BYTES:,} bytes")
        order = None
        try:
            order = _decode(line.decode("utf-8-sig")) if line.strip() else None
            if isinstance(order, messages.Quit):
                return
            reply = None if order is None else served.answer(order)
        except Exception as failure:
            is_worded = isinstance(failure, SpringtideError | msgspec.DecodeError)
            cause = str(failure) if is_worded else repr(failure)
            reply = messages.Refused(cause, getattr(order, "id", None))
        if reply is not None:
            replies.write(msgspec.json.encode(reply) + b"\n")
            replies.flush()


class _Served:
    def __init__(self, spec: str) -> None:
        self._spec = spec
        self._bot: Player = player(spec)
        self._game: Game | None = None
        if name_of(self._bot) == "human":
            raise UsageError("an engine is a bot; a person plays with `springtide play`")

    def answer(
        self, order: messages.NewGame | messages.Happened | messages.Choose
    ) -> messages.FromEngine | None:
        if isinstance(order, messages.NewGame):
            return self._begin(order)
        if (game := self._game) is None:
            raise UsageError("no game has begun: send a `game` message first")
        if isinstance(order, messages.Happened):
            if callable(observe := getattr(self._bot, "observe", None)):
                events = tuple(game.decoders.events.decode(encode(order.events)))
                observe(Record(order.n, order.actor, order.move, events))
            return None
        state, seed = _position(game, order), int(order.seed)
        if isinstance(order, messages.Analyse):
            return self._analysis(order.id, state, seed)
        return messages.Chosen(order.id, str(game.move(self._bot.choose(state, seed))))

    def _begin(self, new: messages.NewGame) -> messages.Ready:
        if new.protocol != messages.PROTOCOL:
            raise UsageError(f"this is protocol {messages.PROTOCOL}, not {shown(new.protocol)}")
        if new.components is None:
            game = configure(new.game, new.options, None)
        else:
            game = restore(new.game, encode(new.options), encode(new.components))
        if new.revision not in (None, game.revision):
            raise UsageError(f"these rules are revision {game.revision}, not {new.revision}")
        seat = game.seat(new.seat)
        bot = self._bot if self._game is None else player(self._spec)
        if callable(begin := getattr(bot, "begin_game", None)):
            is_told = new.start is not None and "start" in parameters_of(begin)
            begin(
                game, seat, **{"start": game.state_from(new.start, 0).view(seat)} if is_told else {}
            )
        self._bot, self._game = bot, game
        return messages.Ready(name_of(bot))

    def _analysis(self, number: int, state: State, seed: int) -> messages.Analysis:
        if not callable(search := getattr(self._bot, "search", None)):
            raise UsageError(f"{name_of(self._bot)} has no search to report; send `choose`")
        result: SearchResult = search(state, seed)
        judged = [
            messages.Judged(str(one.move), one.visits, one.value, one.margin, one.proven)
            for one in result.moves
        ]
        return messages.Analysis(number, judged, list(map(str, result.line)), result.simulations)


def _position(game: Game, question: messages.Choose) -> State:
    """With all that the seat to act cannot know drawn afresh."""
    seed = int(question.seed)
    if (question.view is None) == (question.moves is msgspec.UNSET):
        raise UsageError("a question has either a `view` or `moves`")
    if question.moves is msgspec.UNSET:
        state = game.state_from(question.view, seed)
    else:
        state = game.new_state()
        for move in question.moves:
            state.step(move)
    return state.resample(deciding_seat(state), seed)
