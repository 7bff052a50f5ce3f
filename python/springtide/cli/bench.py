"""`springtide bench`."""

from typing import Annotated

import typer

from springtide.bench import workloads
from springtide.bench.report import Figure, measure_game, peer_if_installed
from springtide.cli import common
from springtide.games.registry import game_ids


def bench(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="By default all.")] = None,
    seconds: Annotated[
        float, typer.Option(min=0.001, max=60, help="The length of each timed run.")
    ] = 0.2,
    as_json: common.JsonFlag = False,
) -> None:
    """Time the engine on one thread, beside OpenSpiel if it is installed."""
    games = [workloads.four_player_game(one) for one in ([game] if game else game_ids())]
    peer, out = peer_if_installed(), common.console()
    reports = {}
    for loaded in games:
        figures = measure_game(loaded, peer, seconds)
        state_bytes = loaded._native.state_bytes
        reports[loaded.id] = {"state_bytes": state_bytes, "figures": figures}
        if not as_json:
            out.print(
                f"{loaded._title.name}, 4 players; a state is {state_bytes} bytes", style="bold"
            )
            table = common.plain_table("Measure", "Per second", "Ratio", "To", numeric_from=1)
            for figure in figures:
                table.add_row(*_row(figure))
            out.print(table, "")
    if as_json:
        common.print_json({"peer": peer and peer.name, "games": reports})
    elif peer is None:
        out.print(
            'For ratios to OpenSpiel, install it: pip install ".[openspiel]" in the checkout.'
        )
    else:
        out.print(f"Medians per CPU second. OpenSpiel plays {peer.name}.")


def _row(figure: Figure) -> tuple[str, ...]:
    ratio = "" if figure.ratio is None else f"{figure.ratio:.2f}"
    return figure.measure, f"{figure.rate:,.0f}", ratio, figure.baseline or ""
