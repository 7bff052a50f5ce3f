"""`springtide rate`."""

from typing import Annotated

import typer

from springtide._util.seeds import seed_or_random
from springtide.ai.arena.run import MOST_GAMES
from springtide.ai.arena.summary import elo_bounds
from springtide.ai.ladder import rating
from springtide.cli import common
from springtide.games.registry import title_of
from springtide.reports.tables import Table


def rate(
    game: common.GameArgument,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help=common.BOTS_HELP)],
    games: Annotated[
        int, typer.Option(min=2, max=MOST_GAMES, metavar="N", help="For each player.")
    ] = rating.GAMES,
    jobs: common.JobsOption = 1,
    seed: common.SeedOption = None,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For each decision.")
    ] = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Give bots an Elo rating against a ladder of fixed reference players."""
    seed = seed_or_random(seed)
    with common.progress_bar() as bar:
        task = bar.add_task("Playing", total=games * len(players))
        found = [
            rating.rate(
                game, one, games, seed, jobs, lambda: bar.advance(task), time_limit=time_limit
            )
            for one in players
        ]
    if as_json:
        common.print_json({"results": found})
        return
    out, first = common.console(), found[0]
    headline = f"{title_of(game).name}, ladder version {first.version}: {first.games} games each"
    common.print_lines(out, [f"{headline}, seed {seed}"])
    rows: list[tuple[str, ...]] = [
        (one.player, f"{one.rating:+.0f}", elo_bounds(*one.interval)) for one in found
    ]
    common.print_table(out, Table(("Player", "Elo", "95% interval"), rows))
    notes = ["", "Random play is at 0."]
    for one in found:
        met = (f"{rung.wins:g} of {rung.contests} at {rung.rating}" for rung in one.rungs)
        notes.append(f"{one.player} won {', '.join(met)}.")
        notes += [f"  Forfeits, {count}: {cause}" for cause, count in [*one.forfeits.items()][:5]]
    common.print_lines(out, notes)
