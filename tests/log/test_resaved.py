"""A log that an editor or a JSON tool has saved again is the same game, and can be resumed."""

import codecs
import json
import re

import pytest

import springtide as st
from springtide.engine.components import components_path
from tests.log.helpers import entries, forged, sample_log, written


def respaced(**style):
    return lambda text: "".join(
        json.dumps(json.loads(line), **style) + "\n" for line in text.splitlines()
    )


SPELLINGS = {
    "as written": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \t\n\n"),
    "padded": lambda text: " " + text.replace("\n", "\t\n  "),
    "no last line end": str.rstrip,
    "spaced and escaped": respaced(),
    "sorted": respaced(sort_keys=True),
    "indented": respaced(indent=2),
    "indented by nothing": lambda text: respaced(indent=0)(text).rstrip(),
}
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
SAVINGS = [(one, "utf-8") for one in SPELLINGS] + [("CRLF", one) for one in ENCODINGS]
SAVINGS += [("no last line end", "utf-16"), ("indented", "utf-16")]


def resaved(spelling, encoding):
    objects = entries()[:51]
    objects[0]["parent"] = {"moves": 0, "check": "", "file": 'Zo\u00eb {"[\\'}
    return SPELLINGS[spelling](forged(objects).read_text("utf-8")).encode(encoding)


@pytest.mark.parametrize(("spelling", "encoding"), SAVINGS)
def test_it_is_the_same_game_and_resuming_only_appends(spelling, encoding):
    data, whole = resaved(spelling, encoding), sample_log()
    log = st.read_log(path := written(data))
    assert (log.header.parent.file, log.records) == ('Zo\u00eb {"[\\', whole.records[:50])
    st.resume(path, ["random"] * 3)
    assert st.read_log(path).records == whole.records
    assert path.read_bytes().startswith(data)
    if spelling == "CRLF":
        text = path.read_bytes().decode(encoding)
        assert text.count("\n") == text.count("\r\n") == len(whole) + 1


@pytest.mark.parametrize(("spelling", "encoding"), [("CRLF", "utf-16"), ("indented", "utf-8")])
@pytest.mark.parametrize("cut", [1, 2, 41, 42])
def test_it_can_be_torn_and_resumed_again(spelling, encoding, cut):
    data = resaved(spelling, encoding)
    st.resume(path := written(data), ["random"] * 3)
    whole = path.read_bytes()
    written(whole[: len(data) + cut])
    with pytest.warns(st.LogWarning):
        st.resume(path, ["random"] * 3)
    assert path.read_bytes() == whole
    assert path.with_name("game.jsonl.torn").read_bytes() == whole[len(data) :][:cut]


def test_it_is_resumed_in_the_byte_order_of_its_mark():
    path = written(codecs.BOM_UTF16_BE + resaved("as written", "utf-16-be"))
    st.resume(path, ["random"] * 3)
    assert path.read_text("utf-16").count("\n") == len(sample_log()) + 1
    assert st.read_log(path).records == sample_log().records


def test_a_log_in_a_code_page_is_refused_with_its_line_and_the_remedy():
    with pytest.raises(st.LogError, match=r"line 1: .*save the file as UTF-8"):
        st.read_log(written(resaved("as written", "cp1252")))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("cut", "zeros", "moves"), [(0, 1, 50), (0, 1_100_001, 50), (1, 4096, 50), (40, 4097, 49)]
)
def test_zeros_at_the_end_are_torn_and_cost_no_whole_move(encoding, cut, zeros, moves):
    text = resaved("as written", "utf-8").decode()
    path = written(text[: len(text) - cut].encode(encoding) + bytes(zeros))
    with pytest.warns(st.LogWarning, match="torn"):
        assert len(st.read_log(path)) == moves
    with pytest.warns(st.LogWarning, match="now in"):
        st.resume(path, ["random"] * 3)
    assert st.read_log(path).records == sample_log().records


def test_a_character_cut_in_half_is_torn():
    with pytest.warns(st.LogWarning, match="torn"):
        assert len(st.read_log(written(resaved("as written", "utf-8") + b'{"move":"\xc3'))) == 50


def test_an_indented_log_that_lacks_a_brace_is_damaged_and_not_torn():
    data = resaved("indented", "utf-8").replace(b'\n}\n{\n  "n": 9,', b'\n{\n  "n": 9,').rstrip()
    with pytest.raises(st.LogError, match="move 8 is damaged"):
        st.read_log(written(data))


def test_components_pasted_from_a_web_page_are_the_same_components():
    game = sample_log().game
    text = components_path(game.title).read_text("utf-8").replace(" = ", "\u00a0=\u00a0")
    path = written(f"```toml\n{text}```\n".encode())
    assert st.load(game.id, components=path).components == game.components


def with_first_name(toml, rest=b""):
    """The components of Tricky Tides, with this TOML in place of the first name."""
    text = components_path(st.load("tricky-tides").title).read_text("utf-8")
    data = re.sub(r'\bname = "[^"]*"', lambda _: f"name = {toml}", text, count=1).encode() + rest
    return repr(st.load("tricky-tides", components=written(data, "mine.toml")).components)


@pytest.mark.parametrize(
    ("toml", "name"),
    [
        ('"a\u00a0b"', "a\u00a0b"),
        ("'a\u00a0#b'", "a\u00a0#b"),
        ('"a\\"\u00a0b"', 'a"\u00a0b'),
        ('"""a \\\n```b"""', "a ```b"),
        ('"""\n```"""', "```"),
    ],
)
def test_the_strings_of_components_are_left_as_they_are(toml, name):
    assert f"name={name!r}" in with_first_name(toml)


def test_a_fence_line_in_a_string_is_not_dropped():
    with pytest.raises(st.SpringtideError, match=r"name must be .*```"):
        with_first_name("'''\n```\na'''")


def test_a_stray_byte_in_components_garbles_nothing():
    assert "name='Caf\u00e9'" in with_first_name('"Caf\u00e9"', b"# it\x92s\n")
    with pytest.raises(st.SpringtideError, match=r"mine.toml, line \d+: it is not UTF-8"):
        with_first_name('"Caf\u00e9"', b'a = "\xe9"\n')
