"""Damage is named with its file, line and cause, and the sound part can be saved."""

import json
import re

import pytest

import springtide as st
from tests.log.helpers import (
    advised,
    entries,
    folder_contents,
    forged,
    sample,
    sample_lines,
    sample_log,
    written,
)
from tests.suite.cases import every_long_game


def edited(old, new):
    return lambda lines: [*lines[:20], re.sub(old, new, lines[20], count=1), *lines[21:]]


# Each strikes where move 20 should be, on line 21.
DAMAGE = {
    "changed move": (edited(b'"move":"', b'"move":"x'), "move 20 is damaged: it was changed"),
    "changed event": (edited(b'"awaiting",', b'"awaiting","x":1,'), "it was changed"),
    "added field": (edited(b'"check"', b'"note":"hi","check"'), "it was changed"),
    "changed check": (edited(b'"check":"', b'"check":"0'), "it was changed"),
    "removed check": (edited(b',"check":"\\w+"', b""), "it was changed"),
    "changed number": (edited(b'"n":20', b'"n":7'), "number of move 20 was changed to 7"),
    "float": (edited(b'"n":20', b'"n":20.0'), "it was changed"),
    "cut": (edited(b".{9}\n", b"\n"), "not valid JSON"),
    "joined": (edited(b"\n", b""), "not valid JSON"),
    "not an object": (edited(b".+", b"[1]"), "not a JSON object"),
    "dropped": (lambda ls: ls[:20] + ls[21:], "move 20 is missing: dropped"),
    "three dropped": (lambda ls: ls[:20] + ls[23:], "moves 20 to 22 are missing"),
    "repeated": (lambda ls: ls[:20] + ls[19:], "move 19 is repeated, where move 20"),
    "repeated late": (lambda ls: [*ls[:20], ls[3], *ls[20:]], "move 3 is repeated"),
    "swapped": (lambda ls: [*ls[:20], ls[21], ls[20], *ls[22:]], "reordered.*20 on line 22"),
    "moved up": (lambda ls: [*ls[:20], ls[30], *ls[20:30], *ls[31:]], "reordered: move 30"),
    "two logs": (lambda ls: ls[:20] + ls, "a second log begins"),
}


@every_long_game
@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_and_the_advice_forks_the_sound_part(case, kind, run):
    damage, cause = DAMAGE[kind]
    path = written(damage(sample_lines(case)), "it's my game.jsonl")
    with pytest.raises(st.LogError, match=f"^it's my game.jsonl, line 21: .*{cause}") as refusal:
        st.read_log(path)
    assert run(*advised(refusal.value)).status == 0
    fork = st.read_log("it's my game-fork-1.jsonl")
    assert fork.records == st.read_log(written(sample_lines(case)[:20])).records


@pytest.mark.parametrize(
    "command",
    ["verify F", "replay F", "replay F --at 3", "resume F", "fork F o", "export F o", "table F",
     "table F --out o", "archive o F"],
)  # fmt: skip
def test_no_command_reads_past_damage_or_repairs_it(command, run):
    written(DAMAGE["dropped"][0](sample_lines())[:-1], "F")
    before = folder_contents()
    ran = run(*command.split())
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.startswith("error: F, line 21: ")
    assert folder_contents() == before


def test_a_changed_last_line_is_not_taken_for_torn():
    lines = sample_lines()[:5]
    for last in (lines[4].replace(b'"move":"', b'"move":"x').strip(), lines[4][:30] + b"\n"):
        with pytest.raises(st.LogError, match="line 5"):
            st.read_log(written([*lines[:4], last]))


def test_line_numbers_count_blank_lines():
    lines = DAMAGE["dropped"][0](sample_lines())
    with pytest.raises(st.LogError, match="line 41: move 20 is missing"):
        st.read_log(written(line + b"\r\n" for line in lines))


def test_the_advice_works_for_a_name_like_an_option_and_beside_an_earlier_fork(run):
    written(DAMAGE["swapped"][0](sample_lines()), "-x")
    for _ in range(2):
        assert run(*advised(run("verify", "./-x").err)).status == 0
    assert len(st.read_log("-x-fork-2.jsonl")) == 19


def test_the_advice_after_a_failed_verification_gives_a_log_that_resumes(run):
    objects = entries()
    objects[20]["move"] = "pass"
    forged(objects)
    assert run(*advised(run("resume", "game.jsonl").err)).status == 0
    assert st.resume("game-fork-1.jsonl").records == sample_log().records


def test_an_impossible_move_is_named_before_later_damage():
    objects = entries()
    objects[2]["events"][0]["seat"] = 300
    path = written(forged(objects).read_bytes().replace(b'"n":50,', b'"n":5,'))
    with pytest.raises(st.LogError, match=r"line 3: move 2 cannot happen.*--at 1$"):
        st.read_log(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda ls: [], "it is empty"),
        (lambda ls: ls[1:], "line 1: the header is missing"),
        (lambda ls: [ls[1], ls[0], *ls[2:]], "line 1: .*reordered.*header on line 2"),
        (lambda ls: [ls[0].replace(b'"seed":"1"', b'"seed":"2"')], "line 1: the header is damaged"),
        (lambda ls: [ls[0][:500]], "line 1: it is not valid JSON"),
        (lambda ls: [b"# my game\n", *ls], "remove what comes before its header on line 2"),
        (lambda ls: [b"[\n", b",".join(ls), b"]"], "it starts a JSON array"),
        (lambda ls: [b'{"name": "x"}'], "not a Springtide log"),
        (lambda ls: [b"Game: new-bedford\n"], "springtide import"),
        (lambda ls: [b"\x89PNG\r\n\x1a\n\0\0"], "not a log"),
    ],
)
def test_a_file_without_a_sound_header_is_refused(data, cause):
    with pytest.raises(st.LogError, match=f"^game.jsonl.*{cause}"):
        st.read_log(written(data(sample_lines())))


@pytest.mark.parametrize("has_valid_checks", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format":1', b'"format":3', "line 1: it is in format 3, which is newer.*upgrade"),
        (b'"new-bedford"', b'"chess"', "line 1: .*there is no game called 'chess'"),
        (b'"mix_taken"', b'"kraken_woke"', "line 2: .*unknown event, 'kraken_woke'"),
        (b'"edition"', b'"weather"', "line 1: .*there is no key 'weather'"),
    ],
)
def test_what_this_release_does_not_know_is_named_as_such(old, new, cause, has_valid_checks):
    path = written(sample().replace(old, new))
    if has_valid_checks:
        forged(map(json.loads, path.read_bytes().splitlines()), "forged").replace(path)
    with pytest.raises(st.LogError, match=cause):
        st.read_log(path)


@pytest.mark.parametrize(
    ("n", "fields", "cause"),
    [
        (0, {"players": ["random"]}, "1 players for 3 seats"),
        (0, {"seed": str(2**128)}, "seed"),
        (0, {"seed": 7}, "seed"),
        (0, {"format": True}, "format"),
        (3, {"n": 4}, "move 3 is numbered 4"),
        (3, {"actor": 0}, "its actor is 0, but actor 2 is awaited"),
        (3, {"events": []}, "does not end with an `awaiting` event"),
        (3, {"move": 3}, "does not have the form of a move"),
    ],
)
def test_nonsense_under_valid_checks_is_refused(n, fields, cause):
    objects = entries()
    objects[n].update(fields)
    with pytest.raises(st.LogError, match=f"line {n + 1}: .*{cause}"):
        st.read_log(forged(objects))


def test_a_move_after_the_end_is_refused():
    objects = entries()
    with pytest.raises(st.LogError, match="the game is over"):
        st.read_log(forged([*objects, {**objects[-1], "n": len(objects)}]))


def test_verify_reports_on_every_file(run):
    written(sample(), "good")
    written(sample_lines()[:9], "early")
    written(sample_lines()[1:], "bad")
    ran = run("verify", "bad", "good", "absent", "early", "--json")
    files = json.loads(ran.out)["files"]
    assert ran.status == 1
    assert [(one["ok"], one.get("finished")) for one in files] == [
        (False, None), (True, True), (False, None), (True, False),
    ]  # fmt: skip


def test_text_from_a_log_cannot_drive_the_terminal(run):
    objects, trick = entries()[:4], "\x1b]0;owned\x07\x9b2J\r[bold]"
    objects[0]["players"][0] = objects[3]["move"] = trick
    forged(objects)
    for command in ("verify", "replay", "resume", "table"):
        for flags in ([], ["--json"]):
            ran = run(command, "game.jsonl", *flags)
            assert not re.search("[\x1b\x07\x9b]|\r(?!\n)", ran.out + ran.err)
    assert "[bold]" in run("replay", "game.jsonl").out
