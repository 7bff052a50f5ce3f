"""`springtide arena`."""

from typing import Annotated

import typer
from rich.text import Text

from springtide.ai.arena import run_arena
from springtide.ai.players import name_of
from springtide.ai.specs import player
from springtide.cli import common
from springtide.errors import UsageError
from springtide.seeds import seed_or_random


def arena(
    game: common.GameArgument,
    players: common.PlayersArgument,
    games: Annotated[int, typer.Option(min=1, max=10**7, metavar="N")] = 100,
    jobs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Processes.")] = 1,
    seed: common.SeedOption = None,
    option: common.GameOptions = None,
    as_json: common.JsonFlag = False,
) -> None:
    """Play many games with the seats rotated, and report win rates."""
    loaded, seed = common.load_game(game, option, len(players)), seed_or_random(seed)
    if "human" in [name_of(player(spec)) for spec in players]:
        raise UsageError("the arena is for bots; a person plays with `springtide play`")
    with common.progress_bar() as bar:
        task = bar.add_task("Playing", total=games)
        result = run_arena(loaded, players, games, seed, jobs, lambda: bar.advance(task))
    if as_json:
        common.print_json(result)
        return
    table = common.plain_table("Player", "Wins", "Win rate", "95% interval", "Mean score")
    for one in result.results:
        interval = "{:.1%} to {:.1%}".format(*one.interval)
        row = (f"{round(one.wins, 2):g}", f"{one.win_rate:.1%}", interval, f"{one.mean_score:.1f}")
        table.add_row(Text(one.player), *row)
    out = common.console()
    out.print(f"{loaded._title.name}: {games} games, seats rotated, seed {seed}")
    out.print(table)
