"""A report as rows of text: a game at a time for a terminal, or side by side in Markdown."""

from collections.abc import Sequence

from springtide.bench.comparison import Change
from springtide.bench.measures import WAITS
from springtide.bench.report import Figure, GameReport, Report
from springtide.bench.run import RUNS

Row = tuple[str, ...]

WAIT_HEADINGS = ("Wait", "Seconds each", "Spread")
FIGURE_HEADINGS = ("Measure", "Per second", "Spread", "Ratio", "Spread", "To")
CHANGE_HEADINGS = ("Measure", "Before", "Now", "Change", "Noise", "Verdict")


def rounded(number: float) -> str:
    """To three figures: `0.830`, `16,400`, `25.5M`."""
    number = float(f"{number:.3g}")
    if number >= 1e6:
        return f"{rounded(number / 1e6)}M"
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def wait_rows(game: GameReport) -> list[Row]:
    waits = (figure for figure in game.figures if figure.measure in WAITS)
    return [(wait.measure, rounded(1 / wait.rate), _noise(wait.spread)) for wait in waits]


def figure_rows(game: GameReport) -> list[Row]:
    return [_figure_row(figure) for figure in game.figures if figure.measure not in WAITS]


def _figure_row(figure: Figure) -> Row:
    own = (figure.measure, rounded(figure.rate), _noise(figure.spread))
    if (ratio := figure.ratio) is None:
        return (*own, "", "", "")
    return (*own, rounded(ratio.value), _noise(ratio.spread), ratio.to)


def change_row(change: Change) -> Row:
    rates = rounded(change.before), rounded(change.now)
    return change.measure, *rates, f"{change.change:+.1%}", f"±{change.noise:.1%}", change.verdict


def facts(game: GameReport) -> str:
    peer = f" OpenSpiel plays {game.peer_game}." if game.peer_game else ""
    return (
        f"A state is {game.state_bytes} bytes and a tree node {game.node_bytes}."
        f" Search signature {game.signature}.{peer}"
    )


def method(report: Report) -> str:
    peer = f"; {report.peer}" if report.peer else ""
    return f"Medians of {RUNS} runs of {report.seconds:g} s on {report.hardware}{peer}."


def markdown(report: Report) -> str:
    """Waits, ratios, rates and sizes, with a column for each game."""
    games = list(report.games.values())
    waits: dict[str, list[str]] = {}
    rates: dict[str, list[str]] = {}
    ratios: dict[str, list[str]] = {}
    for column, game in enumerate(games):
        for figure in game.figures:
            is_wait = figure.measure in WAITS
            rows, number = (waits, 1 / figure.rate) if is_wait else (rates, figure.rate)
            cells = rows.setdefault(figure.measure, [""] * len(games))
            cells[column] = f"{rounded(number)} {_noise(figure.spread)}"
            if ratio := figure.ratio:
                cells = ratios.setdefault(f"{figure.measure}, to {ratio.to}", [""] * len(games))
                cells[column] = f"{rounded(ratio.value)} {_noise(ratio.spread)}"
    sizes = {
        "bytes in a state": [str(game.state_bytes) for game in games],
        "bytes in a tree node": [str(game.node_bytes) for game in games],
        "search signature": [f"`{game.signature}`" for game in games],
    }
    names = [game.name for game in games]
    tables = {"Seconds each": waits, "Ratio": ratios, "Per second": rates, "Fixed": sizes}
    return "\n\n".join(
        [method(report), *(_table(corner, names, rows) for corner, rows in tables.items())]
    )


def _table(corner: str, names: Sequence[str], rows: dict[str, list[str]]) -> str:
    heading, *body = (
        f"| {' | '.join((label, *cells))} |" for label, cells in [(corner, names), *rows.items()]
    )
    return "\n".join([heading, "|---" * (len(names) + 1) + "|", *body])


def _noise(spread: float) -> str:
    return f"±{spread:.0%}"
