"""A log that an editor or a JSON tool has saved again is the same game, and can be resumed."""

import json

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
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SAVINGS = [(one, "utf-8") for one in SPELLINGS] + [("CRLF", one) for one in ENCODINGS]
SAVINGS += [("no last line end", "utf-16"), ("indented", "utf-16")]


def resaved(spelling, encoding):
    objects = entries()[:51]
    objects[0]["players"][0] = 'Zo\u00eb {"[\\'
    return SPELLINGS[spelling](forged(objects).read_text("utf-8")).encode(encoding)


@pytest.mark.parametrize(("spelling", "encoding"), SAVINGS)
def test_it_is_the_same_game_and_resuming_only_appends(spelling, encoding):
    data, whole = resaved(spelling, encoding), sample_log()
    log = st.read_log(path := written(data))
    assert (log.header.players[0], log.records) == ('Zo\u00eb {"[\\', whole.records[:50])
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


def test_an_indented_log_that_lacks_a_brace_is_damaged_and_not_torn():
    data = resaved("indented", "utf-8").replace(b'\n}\n{\n  "n": 9,', b'\n{\n  "n": 9,').rstrip()
    with pytest.raises(st.LogError, match="move 8 is damaged"):
        st.read_log(written(data))


def test_components_pasted_from_a_web_page_are_the_same_components():
    game = sample_log().game
    text = components_path(game.title).read_text("utf-8").replace(" = ", "\u00a0=\u00a0")
    path = written(f"```toml\n{text}```\n".encode())
    assert st.load(game.id, components=path).components == game.components
