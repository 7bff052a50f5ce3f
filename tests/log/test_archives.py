"""An archive holds many logs, grows safely and is read as a stream."""

import json
import os
import subprocess
import sys
import tracemalloc
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
import zstandard

import springtide as st
from springtide.log.blocks import COMPONENTS, GAME, OPENING, BlockReader
from springtide.log.files import GrowingFile
from tests.log.helpers import (
    COMMAND,
    advised,
    entries,
    example,
    folder_contents,
    forged,
    game_of,
    random_game,
    sample,
    sample_log,
    written,
)
from tests.suite.cases import CASES, every_game


@cache
def logs():
    return [random_game(game_of(), seed) for seed in range(4)]


def archived(games, name="games.sta"):
    with st.ArchiveWriter(name) as writer:
        for log in games:
            writer.append(log)
    return Path(name)


def contents(games):
    return [(log.header, log.records) for log in games]


def blocks_of(path):
    """The opening, and then the bytes of each block."""
    with path.open("rb") as file:
        ends = [0, len(OPENING), *(block.start + block.size for block in BlockReader(file))]
    return [path.read_bytes()[start:end] for start, end in pairwise(ends)]


def test_games_of_every_kind_share_an_archive_and_their_components_are_stored_once():
    games = [sample_log(case) for case in CASES] * 2 + [sample_log().fork(0), sample_log().fork(9)]
    for log in games:
        path = archived([log])
    assert contents(st.read_archive(path)) == contents(games)
    with path.open("rb") as file:
        kinds = [block.kind for block in BlockReader(file)]
    assert (kinds.count(COMPONENTS), kinds.count(GAME)) == (len(CASES), len(games))


@every_game
def test_a_log_comes_out_byte_for_byte_and_took_a_tenth_of_the_room(case):
    games = [random_game(game_of(case), seed, f"{seed}.jsonl") for seed in range(1, 6)]
    path = archived(games)
    next(st.read_archive(path)).save("again.jsonl")
    assert Path("again.jsonl").read_bytes() == sample(case)
    assert path.stat().st_size * (10 if case.is_long else 5) <= sum(
        log.path.stat().st_size for log in games
    )


def test_the_reader_in_the_docs_reads_it():
    names = {}
    exec(example("archives.md", "python", "def read"), names)
    (header, moves), _ = names["read"](archived([sample_log(), logs()[0]]))
    expected = entries()
    assert header == {key: value for key, value in expected[0].items() if key != "check"}
    assert moves == [[line["actor"], line["move"], line["events"]] for line in expected[1:]]


def test_it_is_a_plain_zstandard_stream():
    with archived(logs()).open("rb") as file:
        plain = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True).read()
    assert plain.count(b"\xa6header") == len(logs())


def test_reading_many_games_takes_no_more_memory_than_reading_a_few():
    def peak(path):
        tracemalloc.start()
        try:
            assert sum(1 for _ in st.read_archive(path)) > 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few, many = (archived([sample_log().fork(60)] * n, f"{n}.sta") for n in (5, 100))
    assert peak(many) < 2 * peak(few)


def test_a_run_cut_at_any_point_goes_on_to_the_same_archive():
    whole = archived(logs()).read_bytes()
    ends = [len(b"".join(blocks_of(Path("games.sta"))[:count])) for count in range(1, 6)]
    for cut in (end + more for end in ends for more in (1, 24, 25, 26, 300)):
        path = written(whole[:cut], "cut.sta")
        sound = max(sum(end <= cut for end in ends) - 2, 0)
        with pytest.warns(st.LogWarning, match=f"torn.*The {sound} games before"):
            assert contents(st.read_archive(path)) == contents(logs()[:sound])
        with pytest.warns(st.LogWarning, match="now in cut.sta"):
            writer = st.ArchiveWriter(path)
        with writer:
            for log in logs()[len(writer) :]:
                writer.append(log)
        assert path.read_bytes() == whole


@pytest.mark.parametrize("kept", [0, 3, 25, 300])
@pytest.mark.parametrize("zeros", [30, 200_000])
def test_zeros_at_the_end_are_torn(kept, zeros):
    whole = archived(logs()).read_bytes()
    start = len(b"".join(blocks_of(Path("games.sta"))[:4]))
    path = written(whole[: start + kept] + bytes(zeros), "cut.sta")
    with pytest.warns(st.LogWarning, match="torn.*The 2 games before"):
        assert contents(st.read_archive(path)) == contents(logs()[:2])
    with pytest.warns(st.LogWarning, match="now in cut.sta"):
        assert archived(logs()[2:], path).read_bytes() == whole


@pytest.mark.skipif(os.name != "posix", reason="it needs a limit on the size of files")
@pytest.mark.parametrize("games_before", [0, 1])
def test_the_command_adds_nothing_on_a_full_disk_and_a_rerun_adds_each_once(games_before, run):
    import resource

    room = archived(logs()[:3], "three.sta").stat().st_size + 100
    archived(logs()[games_before:], "more.sta")
    if games_before:
        archived(logs()[:games_before])
    before = folder_contents()
    ran = subprocess.run(
        [sys.executable, "-B", *COMMAND[1:], "archive", "games.sta", "more.sta"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "games.sta: cannot write it" in ran.stderr
    assert folder_contents() == before
    assert run("archive", "games.sta", "more.sta").status == 0
    assert contents(st.read_archive("games.sta")) == contents(logs())


def test_games_added_together_count_only_once_all_are_written():
    whole = archived(logs(), "whole.sta").read_bytes()

    def interrupted():
        yield from [*logs()[1:3], sample_log(next(c for c in CASES if c.game == "connect-four"))]
        written(Path("games.sta").read_bytes(), "killed.sta")  # what a kill here would leave
        raise KeyboardInterrupt

    with st.ArchiveWriter(archived(logs()[:1])) as writer:
        with pytest.raises(KeyboardInterrupt):
            writer.extend(interrupted())
        writer.extend(logs()[len(writer) :])
    assert Path("games.sta").read_bytes() == whole
    with pytest.warns(st.LogWarning, match="torn.*The 1 games before"):
        assert contents(st.read_archive("killed.sta")) == contents(logs()[:1])
    with pytest.warns(st.LogWarning, match="now in killed.sta"):
        assert archived(logs()[1:], "killed.sta").read_bytes() == whole


def test_ctrl_c_just_after_a_write_cannot_lead_to_a_repeated_number(monkeypatch):
    append = GrowingFile.append

    def interrupted(self, data):
        append(self, data)
        raise KeyboardInterrupt

    with st.ArchiveWriter("games.sta") as writer, monkeypatch.context() as patch:
        patch.setattr(GrowingFile, "append", interrupted)
        with pytest.raises(KeyboardInterrupt):
            writer.append(logs()[0])
        with pytest.raises(st.LogError, match="closed"):
            writer.append(logs()[1])
    assert contents(st.read_archive(archived(logs()[1:]))) == contents(logs())


def test_it_has_one_writer_and_can_be_read_meanwhile():
    with st.ArchiveWriter("games.sta") as writer:
        assert list(st.read_archive("games.sta")) == []
        writer.append(logs()[0])
        assert contents(st.read_archive("games.sta")) == contents(logs()[:1])
        with pytest.raises(st.LogError, match="being written"):
            st.ArchiveWriter("games.sta")


def flipped(block, at):
    return block[:at] + bytes([block[at] ^ 0x40]) + block[at + 1 :]


# The blocks are the opening, the components and games 1 to 4. Each of these strikes game 3.
DAMAGE = {
    "changed": (lambda bs: [*bs[:4], flipped(bs[4], 200), bs[5]], "was changed"),
    "changed size": (lambda bs: [*bs[:4], flipped(bs[4], 15), bs[5]], "was changed"),
    "dropped": (lambda bs: bs[:4] + bs[5:], "missing or reordered: game 4"),
    "repeated": (lambda bs: bs[:4] + bs[3:], "repeated: game 2"),
    "reordered": (lambda bs: [*bs[:4], bs[5], bs[4]], "missing or reordered"),
    "zeros": (lambda bs: [*bs[:4], bytes(4096), bs[5]], "was changed"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_and_the_advice_saves_the_games_before_it(kind, run):
    damage, cause = DAMAGE[kind]
    path = written(damage(blocks_of(archived(logs()))), "games.sta")
    with pytest.raises(st.LogError, match=f"^games.sta, game 3: .*{cause}") as refusal:
        list(st.read_archive(path))
    assert run("verify", path).status == 1
    assert run(*advised(refusal.value)).status == 0
    assert contents(st.read_archive("games-sound-1.sta")) == contents(logs()[:2])


def test_games_after_a_changed_one_can_still_be_chosen():
    path = written(DAMAGE["changed"][0](blocks_of(archived(logs()))), "games.sta")
    assert contents(st.read_archive(path, start=4)) == contents(logs()[3:])


def test_a_writer_leaves_an_archive_with_a_broken_sequence_alone():
    path = written(DAMAGE["changed size"][0](blocks_of(archived(logs()))), "games.sta")
    before = folder_contents()
    with pytest.raises(st.LogError, match="game 3"):
        st.ArchiveWriter(path)
    assert folder_contents() == before


def test_a_newer_format_is_named():
    with pytest.raises(st.LogError, match="format 2, which is newer"):
        next(st.read_archive(written(OPENING[:-4] + b"\2\0\0\0")))


def test_verify_names_the_game_and_the_move_that_break_the_rules(run):
    objects = entries()
    objects[8]["move"] = "pass"
    ran = run("verify", archived([logs()[0], st.read_log(forged(objects))]))
    assert ran.err.startswith("error: games.sta, game 2: move 8 does not follow the rules")
    assert run(*advised(ran.err)).status == 0
    assert st.read_log("games-fork-1.jsonl").records == sample_log().records[:7]


def test_a_game_that_cannot_happen_is_named_without_advice_that_would_fail():
    log = sample_log()
    log.records[4] = log.records[1]
    with pytest.raises(st.LogError, match=r"^games.sta, game 2: move 5 cannot happen") as no:
        list(st.read_archive(archived([logs()[0], log])))
    assert "springtide fork" not in str(no.value)


def test_the_commands_take_archives(run):
    written(sample())
    archived(logs()[2:], "more.sta")
    assert (
        run("archive", "all", "more.sta", "game.jsonl").out
        == "Added 3 games to all, which has 3.\n"
    )
    (report,) = json.loads(run("verify", "all", "--json").out)["files"]
    assert (report["games"], report["moves"]) == (3, sum(map(len, logs()[1:])))
    assert run("replay", "all", "--game", 3) == run("replay", "game.jsonl")
    assert run("export", "all", "two.txt", "--game", 2).status == 0
    assert st.read_transcript("two.txt").records == logs()[3].records


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("replay games.sta", "choose one with --game N"),
        ("replay games.sta --game 5", "has no game 5"),
        ("replay game.jsonl --game 2", "not a Springtide archive"),
        ("resume games.sta", "is an archive"),
        ("fork games.sta out", "is an archive"),
        ("archive games.sta games.sta", "cannot be added to itself"),
        ("archive games.sta game.jsonl absent", "absent: cannot read it"),
    ],
)
def test_a_command_that_cannot_be_done_changes_nothing(command, cause, run):
    archived(logs())
    written(sample())
    before, ran = folder_contents(), run(*command.split())
    assert ran.status != 0
    assert cause in ran.err
    assert folder_contents() == before
