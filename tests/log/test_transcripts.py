"""Transcripts round-trip, and are read as people type them."""

import random
import re
from pathlib import Path

import pytest

import springtide as st
from tests.log.helpers import (
    CASE,
    entries,
    example,
    forged,
    random_game,
    sample,
    sample_lines,
    sample_log,
    written,
)
from tests.suite.cases import every_game
from tests.suite.test_components import numbers, standard, write


def text_of(log):
    st.write_transcript(log, path := Path("exported.txt"))
    text = path.read_text("utf-8")
    path.unlink()
    return text


def read(text, encoding="utf-8"):
    return st.read_transcript(written(text.encode(encoding), "game.txt"))


def same(one, other):
    return (one.header, one.records) == (other.header, other.records)


@every_game
def test_export_and_import_give_back_the_same_file(case, run):
    written(sample(case))
    assert run("export", "game.jsonl", "game.txt").status == 0
    assert run("import", "game.txt", "again.jsonl").status == 0
    assert Path("again.jsonl").read_bytes() == sample(case)
    assert "holds no events" in Path("game.txt").read_text("utf-8")


@every_game
def test_every_line_up_round_trips_finished_or_not(case):
    for seed, options in enumerate([{}, *case.line_ups]):
        log = random_game(st.load(case.game, **options), seed)
        del log.records[(0, 30, len(log))[seed % 3] :]
        assert same(read(text_of(log)), log)


@every_game
def test_no_notation_could_be_taken_for_a_comment_a_label_or_a_number(case):
    assert not [m for m in map(str, st.load(case.game).moves) if re.search(r'[#"]|^\d+\W', m)]


@every_game
def test_changed_components_travel_as_their_differences(case):
    data, changed = standard(case), 0
    found = numbers(data)
    for parent, key in random.Random(1).sample(found, min(12, len(found))):
        parent[key] += 1
        try:
            game = st.load(case.game, components=write(data, Path("mine.toml")))
            changed += 1
        except st.SpringtideError:
            parent[key] -= 1
    text = text_of(log := random_game(game))
    assert text.count("\nComponent: ") == changed > 0
    assert same(read(text), log)
    assert read(text.upper()).game == game


@pytest.mark.parametrize(
    "name", ["Zo\u00eb", "a, b", "#1", '"', "", " x ", "7", "a\nSeed: 9", "\x1b[2J", "\u2028", "\\"]
)
def test_any_name_of_a_player_round_trips(name):
    objects = entries()[:5]
    objects[0].update(players=[name, "mcts:sims=5,threads=2", name], chance="manual")
    text = text_of(log := st.read_log(forged(objects)))
    assert text.replace("\n", "").isprintable()
    assert same(read(text), log)


def only_in_moves(old, new):
    return lambda text: re.sub(r"(?m)^\d.*", lambda line: re.sub(old, new, line[0]), text)


TYPINGS = {
    "upper case": str.upper,
    "title case": str.title,
    "accents": lambda text: text.replace("e", "\u00e9").replace("a", "a\u0300"),
    "wide spacing": lambda text: text.replace(" ", " \t ").replace(":", " : "),
    "no spacing": lambda text: text.replace(" ", ""),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "indented": lambda text: text.replace("\n", "  \n\n    "),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r").rstrip(),
    "title": lambda text: "Game night: Friday\n==========\nGame: the decider\n" + text,
    "posted": lambda text: f"```text\n{text}```\n",
    "remarks": lambda text: text.replace("Seed:", "Date: 1 May\nNote: a\nNote: b\nSeed:"),
    "comments": lambda text: text.replace("\n", ' # a "good" move: 3\n'),
    "header reordered": lambda text: "Seed: 1\n" + text.replace("Seed: 1\n", ""),
    "no numbers": only_in_moves(r"^\d+\. ", ""),
    "other numbers": only_in_moves(r"^(\d+)\.", r"\1)"),
    "bare moves": only_in_moves(r"^\d+\. [^:]*: ", ""),
}


@every_game
@pytest.mark.parametrize("typing", TYPINGS)
def test_how_it_is_typed_does_not_matter(case, typing):
    log = st.read_log(written(sample_lines(case)[:81]))
    again = read(TYPINGS[typing](text_of(log)))
    assert (again.game, again.header.seed, again.records) == (log.game, "1", log.records)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"])
def test_how_it_is_saved_does_not_matter(encoding):
    log = read("Game: New B\u00e9dford\nPlayers: Zo\u00eb, Bob\n", encoding)
    assert (log.game.players, log.header.players) == (2, ("Zo\u00eb", "Bob"))


def test_the_example_in_the_docs_opens():
    log = read(example("transcripts.md", "text"))
    assert (log.header.players, log.game.options.edition, len(log)) == (("Ann", "Bob"), "retail", 5)


@every_game
def test_a_wrong_move_is_reported_with_its_line_and_the_nearest_legal_moves(case):
    log = sample_log(case)
    lines = text_of(log).split("\n")
    for actor in {st.CHANCE, 1} & {record.actor for record in log.records}:
        record = next(record for record in log.records if record.actor == actor)
        at = next(at for at, line in enumerate(lines) if line.startswith(f"{record.n}. "))
        with pytest.raises(st.LogError, match=f"^game.txt, line {at + 1}: ") as refusal:
            read("\n".join([*lines[:at], lines[at] + "zz", *lines[at + 1 :]]))
        assert record.move in str(refusal.value).partition("egal moves: ")[2]


START = f"Game: {CASE.game}\nPlayers: 2\n"
MIX = "start 1 food 0 wood 0 brick"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is not a transcript"),
        ("Game: new-bedfort", "line 1: there is no game.*Did you mean 'new-bedford'"),
        (f"{START}place farm", r"line 3: Red cannot play 'place farm'.*Nearest legal moves: start"),
        (f"{START}Revision: 0\npass", "line 4: .*written under revision '0'"),
        (f"{START}2. {MIX}", "line 3: it is numbered 2, but it is move 1"),
        (f"{START}Blue: {MIX}", "line 3: it is Red who acts here"),
        (f"{START}Editon: retail", "line 3: .*Did you mean 'edition'"),
        (f"Editon: retail\n{START}", "line 1: .*Did you mean 'edition'"),
        (f"{START}Edition: gold", "line 3: .*edition must be one of"),
        (f"{START}{MIX}\nEdition: retail", "line 4: .*must come before the moves"),
        (f"{MIX}\n{START}", "line 1: this move comes before the header"),
        (f"{START}Players: 3", "line 3: 'players' was already given on line 2"),
        (f"{START}Seats: a, b, c", "line 3: it names 3 players for 2 seats"),
        (f"{START}Seed: -1", "line 3: '-1' is not a whole number"),
        (f"{START}Seed: {2**128}", "line 3: a seed must be"),
        (f"{START}Format: 3", "line 3: it is in format 3, which is newer"),
        (f"{START}Draws: loaded", "line 3: the draws are"),
        (f"{START}Component: purchase.prize = 2", "line 3: .*Did you mean 'price'"),
        (f"{START}Component: purchase.price = lots", "line 3: 'lots' is not a JSON value"),
        (f"{START}Component: purchase.price = 999", "line 3: .*purchase.price must be"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, cause):
    with pytest.raises(st.LogError, match=f"^game.txt.*{cause}"):
        read(text)


def test_a_failed_import_writes_nothing(run):
    written((text_of(sample_log()) + "pass\n").encode(), "game.txt")
    ran = run("import", "game.txt", "game.jsonl")
    assert ran.status == 1
    assert "the game is over" in ran.err
    assert not Path("game.jsonl").exists()


def test_a_log_that_breaks_the_rules_is_not_exported():
    objects = entries()
    objects[5]["move"] = "pass"
    with pytest.raises(st.LogError, match="move 5 does not follow the rules"):
        st.write_transcript(st.read_log(forged(objects)), "game.txt")
