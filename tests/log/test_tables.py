"""`springtide table`."""

import csv
import io
import json
from pathlib import Path

import pytest

import springtide as st
from tests.log.helpers import entries, forged, sample, sample_lines, sample_log, written
from tests.suite.cases import CASES, every_game


def csv_rows(text):
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert all(None not in row and None not in row.values() for row in rows)
    return rows


def test_there_is_a_row_for_each_game_of_any_mix_of_files(run):
    logs = [sample_log(case) for case in CASES]
    with st.ArchiveWriter("all.sta") as writer:
        for log in logs:
            writer.append(log)
    early, *rows = csv_rows(run("table", written(sample_lines()[:9]), "all.sta").out)
    assert (early["moves"], early["finished"], early["return.0"]) == ("8", "False", "")
    for number, (row, log) in enumerate(zip(rows, logs, strict=True), 1):
        end, seats = log.state_at(len(log)), range(log.game.players)
        assert (row["file"], row["number"], row["game"]) == ("all.sta", str(number), log.game.id)
        assert [int(row[f"score.{seat}"]) for seat in seats] == end.scores()
        assert [float(row[f"return.{seat}"]) for seat in seats] == end.returns()
        assert (row["seed"], row["components"], row["player.0"]) == ("1", "standard", "random")


def test_changed_components_are_told_apart(run):
    for price in (4, 5):
        objects = entries()[:1]
        objects[0]["components"]["purchase"]["price"] = price
        forged(objects, str(price))
    first, second, third = (row["components"] for row in csv_rows(run("table", 4, 5, 4).out))
    assert first == third != second
    assert first.startswith("custom-")


@every_game
def test_there_is_a_row_for_each_event_with_the_same_cells_in_both_formats(case, run):
    written(sample_lines(case)[:120])
    for name in ("events.csv", "events.jsonl"):
        assert run("table", "game.jsonl", "--per", "event", "--out", name).status == 0
    rows = [json.loads(line) for line in Path("events.jsonl").read_text().splitlines()]
    assert [(row["n"], row["actor"], row["move"], row["event.type"]) for row in rows] == [
        (line["n"], line["actor"], line["move"], event["type"])
        for line in entries(case)[1:120]
        for event in line["events"]
    ]
    for cells, row in zip(csv_rows(Path("events.csv").read_text("utf-8")), rows, strict=True):
        for name, value in row.items():
            if isinstance(value, list):
                assert json.loads(cells[name]) == value
            else:
                assert cells[name] == ("" if value is None else str(value))


def test_nested_fields_get_columns_of_their_own(run):
    row = json.loads(run("table", written(sample()), "--per=event", "--json").out.split("\n")[0])
    gain = entries()[1]["events"][0]["gain"]
    assert gain
    assert {good: row[f"event.gain.{good}"] for good in gain} == gain


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("  =1", "'  =1"),
        ("\t=1", "\\t=1"),
        ("a\r\n=1", "a\\r\\n=1"),
        ("\x1b[2J\x9b", "\\x1b[2J\\x9b"),
        ('a,"b"', 'a,"b"'),
        ("Zo\u00eb", "Zo\u00eb"),
    ],
)
def test_a_name_stays_text_in_csv_and_exact_in_json(name, cell, run):
    objects = entries()[:2]
    objects[0]["players"][1] = name
    text = run("table", forged(objects, "=file")).out
    (row,) = csv_rows(text)
    assert (row["player.1"], row["file"]) == (cell, "'=file")
    assert text.startswith("\ufeff") != cell.isascii() or "\x9b" in name
    assert json.loads(run("table", "=file", "--format=jsonl").out)["player.1"] == name
