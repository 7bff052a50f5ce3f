"""A transcript as people type it is the same game, or is refused with the cause."""

import pytest

import springtide as st
from springtide.games.registry import game_ids, title_of
from tests.log.helpers import entries, forged, written
from tests.log.test_transcripts import read, same, text_of

FOUR = "Game: Connect Four\n"
BEDFORD = "Game: New Bedford\n"
MOVES = ["drop d", "drop c", "drop a"]


def moves_of(text):
    return [record.move for record in read(text).records]


@pytest.mark.parametrize(
    "names",
    [
        "Ann, Bob and Cy",
        "Ann, Bob, and Cy",
        "Ann and Bob and Cy",
        "Ann; Bob & Cy",
        "Ann vs. Bob VS Cy",
        "Ann / Bob / Cy",
        "Ann\tBob\tCy",
        "Ann,Bob,Cy,",
        "Ann,Bob,and Cy",
        "\u201cAnn\u201d, \u201cBob\u201d and \u201cCy\u201d",
        "\u2018Ann\u2019, 'Bob', \u00ab Cy \u00bb",
        '\u201eAnn\u201c, "Bob" and **Cy**',
        "3 (Ann, Bob and Cy)",
        "3\nSeats: Ann, Bob and Cy",
        "3\nSeats: Ann, Bob, and Cy",
        "3\nSeats: 'Ann', 'Bob', 'Cy'",
        "3\nFormat: 1\nSeats: Ann, Bob and Cy",
    ],
)
def test_three_names_are_three_seats(names):
    log = read(f"{BEDFORD}Players: {names}")
    assert (log.game.players, log.header.players) == (3, ("Ann", "Bob", "Cy"))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("\u201cLee, #1\u201d, \u201cTom and Jo\u201d", ("Lee, #1", "Tom and Jo")),
        ("Sandy O'Neil and Henry V", ("Sandy O'Neil", "Henry V")),
        ("\u2018O\u2019Neil\u2019, Bo", ("O\u2019Neil", "Bo")),
        ("Ann, mcts:sims=5,threads=2", ("Ann", "mcts:sims=5,threads=2")),
        ("Ann (me, and so on), Bo", ("Ann (me, and so on)", "Bo")),
        ("Ann, expert:weights=nets/a", ("Ann", "expert:weights=nets/a")),
        ("2\nSeats: Ann, R&D", ("Ann", "R&D")),
        ("2\nSeats: Ann, Tom and Jo", ("Ann", "Tom and Jo")),
        ("2\nSeats: Tom and Jo, Ann", ("Tom and Jo", "Ann")),
        ('"a\u00a0*b*", Bo', ("a\u00a0*b*", "Bo")),
    ],
)
def test_a_name_is_kept_whole(names, expected):
    assert read(f"{BEDFORD}Players: {names}").header.players == expected


@pytest.mark.parametrize("name", ["Tom and Jo", "'Al'", "a v b", "Note", "Seed", "- x", "x=1"])
def test_an_exported_name_is_never_split_or_trimmed(name):
    objects = entries()[:5]
    objects[0]["players"] = [name] * 3
    log = st.read_log(forged(objects))
    assert same(read(text_of(log)), log)


@pytest.mark.parametrize(
    "form",
    [
        *("#{n} {move}", "#{n}. {move}", "#{n}: {move} # why", "# {n} {move}", "Move #{n} {move}"),
        *("Move {n}: {move}", "({n}) {move}", "[{n}] {move}", "{n}: {move}", "{n} - {move}"),
        *("- {move}", "* {n}. {move}", "\u2022 {move}", "\u2013 {move}", "> - [x] {move}"),
        *("{move}?!", "{n}. {move} ??", "{move}!", "{move}.", "{move},", "{move}\u2048"),
        *("{move}? (too slow)", "{move} {{best: b}}", "{move} // why", "**{n}.** `{move}`"),
        *("{move}\n---", "Note: a pause\n{move}", "{move}\nResult: Red wins", "Moves:\n{move}"),
    ],
)
def test_moves_are_read_however_they_are_listed(form):
    lines = (form.format(n=n, move=move) for n, move in enumerate(MOVES, 1))
    assert moves_of(FOUR + "\n".join(lines)) == MOVES


@pytest.mark.parametrize(
    "comment", ["#2. drop g", "# 2. drop g", "#1 fan", "# drop g", "# 4 to go"]
)
def test_a_comment_stays_a_comment(comment):
    assert moves_of(f"{FOUR}1. drop d\n{comment}\n2. drop c\n3. drop a\n{comment}") == MOVES


def test_a_player_may_share_a_name_with_a_remark():
    text = f"{FOUR}Players: Winner, Date\nWinner: drop d\nDate: drop c\ndrop a\nWinner: nobody"
    assert moves_of(text) == MOVES


@pytest.mark.parametrize(
    "line",
    ["Edition = retail", "edition=Retail.", "**Edition:** retail", "- Edition: \u201cretail\u201d"],
)
def test_a_header_line_counts_above_and_below_the_game(line):
    for text in (f"{line}\n{BEDFORD}", f"{BEDFORD}Date: today\n{line}"):
        assert read(text).game.options.edition == "retail"


def test_a_change_of_players_is_read_and_is_kept_in_an_archive():
    log = read(
        f"{FOUR}Seats: Ann, Bob\nEarlier: to move 1: Cy, Bob\nCy: drop d\ndrop c\nAnn: drop a"
    )
    with st.ArchiveWriter("games.sta") as writer:
        writer.append(log)
    for one in (log, *st.read_archive("games.sta")):
        assert [one.header.players_at(n)[0] for n in (1, 2, 3)] == ["Cy", "Ann", "Ann"]


def test_a_list_of_options_may_end_with_and():
    log = read("Game = Ahoy\nFactions: Blackfish and Shellfire")
    assert log.game.options.factions == ("blackfish", "shellfire")


@pytest.mark.parametrize("game", game_ids())
def test_a_game_is_known_by_the_name_on_its_box(game):
    name = title_of(game).name
    for typed in (name, name.replace(":", " -"), f"\u201c{name}\u201d", f"{name}!"):
        assert read(f"Game: {typed}").game.id == game


@pytest.mark.parametrize("title", ["Players of the week", "Friday, 3 May", "#1 in our league"])
def test_a_title_is_passed_over(title):
    assert moves_of(f"{title}\n{FOUR}drop d") == ["drop d"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Edition retail\n{BEDFORD}", "line 1: .*write it as 'Edition: VALUE'"),
        (f"Edition - retail\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"Retail edition\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"3 players\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"Players Ann, Bob\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"Component purchase.price = 4\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"Editon = retail\n{BEDFORD}", "line 1: .*Did you mean 'edition'"),
        (f"{BEDFORD}Players: Tom and Jo, Ann", "line 2: it is unclear how many players"),
        (f"{BEDFORD}Players: Ann (Blue), Bob (Red)", "line 2: .*list them as Red, Blue"),
        (f"{BEDFORD}Players: Ann, Bob&Cy", "line 2: it is unclear how many players"),
        (f"{BEDFORD}Players: Ann, Bob/Cy", "line 2: it is unclear how many players"),
        (f"{BEDFORD}Players: Ann Bob Cy", "line 2: 'Ann Bob Cy' is one name"),
        (f"The edition is retail\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"Number of players: 3\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"Options: edition=retail\n{BEDFORD}", "line 1: .*looks like a header line"),
        (f"Version: retail\n{BEDFORD}", "line 1: .*Did you mean 'edition'"),
        (f"{BEDFORD}start 2 food 1 wood 0 brick\nPlace: farm", "line 3: 'place' is neither"),
        (f"{FOUR}Players: Ann, Bob and Cy", "line 2: .*players must be .*2, not 3"),
        (f"{FOUR}#1 drop d\n#2 drpo c", "line 3: 'drpo c' is not a move"),
        (f"{FOUR}#1 drpo d\n#2 drop c", "line 2: 'drpo d' is not a move"),
        (f"{FOUR}#1 d\n#2 c\nResult: 1-0", "line 2: 'd' is not a move"),
        (f"{FOUR}# 1 drop d\n# 2 drpo c", "line 3: 'drpo c' is not a move"),
        (f"{FOUR}drop d\nSeed = 3", "line 3: 'seed' is a header line"),
        (f"{FOUR}1. Red: (hidden)", "line 2: this move was left out"),
        (f"{FOUR}Earlier: to move 3: Cy", "line 2: it names 1 players for 2 seats"),
        (f"{FOUR}Earlier: to move 0: Cy, Di", "line 2: their last move must be"),
        (f"- #1 drop d\n{FOUR}", "line 1: this move comes before the header"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(st.LogError, match=f"^game.txt, {cause}"):
        read(text)


def test_a_stray_byte_outside_the_game_changes_nothing():
    text = (
        b"Caf\xe9\n" + f"{FOUR}Players: Zo\u00eb, Bo\n".encode() + b"drop d # it\x92s\nNote: \xe9"
    )
    log = st.read_transcript(written(text, "game.txt"))
    assert (log.header.players, len(log)) == (("Zo\u00eb", "Bo"), 1)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Game: New B\u00e9dford", 1),
        (f"{FOUR}Players: Zo\u00eb, Bo", 2),
        (f"{FOUR}\ndrop\u00a0d", 3),
    ],
)
def test_a_stray_byte_in_the_game_is_named_with_its_line(text, line):
    with pytest.raises(st.LogError, match=f"^game.txt, line {line}: .*save the file as UTF-8"):
        read(text, "cp1252")


def test_a_game_may_be_played_in_a_place_that_is_also_a_building():
    start = "start 2 food 1 wood 0 brick"
    assert moves_of(f"{BEDFORD}Place: Tavern\n{start}\nFinal score: 21 to 19") == [start]
