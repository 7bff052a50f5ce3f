"""A components file is refused with the key at fault, or else it plays."""

import json
import random
import re
import tomllib

import pytest

import springtide as st
from springtide.engine.components import components_path
from springtide.errors import EngineFaultError
from springtide.games.registry import title_of
from tests.suite.cases import every_game, play_from

pytestmark = every_game


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {as_toml(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value)


def write(data, path):
    path.write_text("".join(f"{key} = {as_toml(value)}\n" for key, value in data.items()))
    return path


def standard(case):
    return tomllib.loads(components_path(title_of(case.game)).read_text(encoding="utf-8"))


def places(value):
    """Every (container, key) in the data."""
    for key in range(len(value)) if isinstance(value, list) else list(value):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def numbers(data):
    return [(parent, key) for parent, key in places(data) if type(parent[key]) is int]


def plays_if_accepted(case, data, path, rng):
    try:
        game = st.load(case.game, components=write(data, path), **rng.choice(case.line_ups))
    except EngineFaultError:
        raise
    except st.SpringtideError as refusal:
        assert str(refusal).startswith(str(path))  # noqa: PT017
        return False
    game.new_state().playouts(30, rng.getrandbits(32))
    steps = play_from(game.new_state(), rng)
    assert game.fold(event for step in steps for event in step.events) == steps[-1].after
    assert str(rng.choice(steps).after)
    return True


def test_a_number_out_of_range_is_refused_with_its_key_and_the_range(case, tmp_path):
    data = standard(case)
    found = numbers(data)
    for parent, key in random.Random(1).sample(found, min(40, len(found))):
        kept, parent[key] = parent[key], 10**9
        with pytest.raises(st.SpringtideError) as refusal:
            st.load(case.game, components=write(data, tmp_path / "big.toml"))
        assert re.search(r"from -?\d+ to \d+|one of|exactly", str(refusal.value))
        assert isinstance(key, int) or key in str(refusal.value)
        parent[key] = kept


def test_numbers_at_the_ends_of_their_ranges_are_refused_or_play(case, tmp_path):
    """Ends that are accepted pile up, so the last files are far from the printed game."""
    rng, data, path = random.Random(2), standard(case), tmp_path / "ends.toml"
    found, accepted = numbers(data), 0
    for parent, key in rng.sample(found, min(70, len(found))):
        kept, parent[key] = parent[key], 10**9
        with pytest.raises(st.SpringtideError) as refusal:
            st.load(case.game, components=write(data, path))
        ends = re.search(r"from (-?\d+) to (\d+)", str(refusal.value))
        parent[key] = int(rng.choice(ends.groups())) if ends else kept
        if plays_if_accepted(case, data, path, rng):
            accepted += 1
        else:
            parent[key] = kept
    assert accepted > min(10, len(found) // 2)


def test_a_file_with_a_part_dropped_or_swapped_is_refused_or_plays(case, tmp_path):
    rng, refused = random.Random(3), 0
    for _ in range(80):
        data = standard(case)
        found = list(places(data))
        parent, key = rng.choice(found)
        alike = [other[name] for other, name in found if type(other[name]) is type(parent[key])]
        if rng.random() < 0.3:
            del parent[key]
        else:
            parent[key] = json.loads(json.dumps(rng.choice(alike)))
        refused += not plays_if_accepted(case, data, tmp_path / "odd.toml", rng)
    # A file may leave a key out, and few of Connect Four's numbers are wrong in another's place.
    assert refused > (4 if case.game == "connect-four" else 10)


def test_the_printed_file_loads_as_the_standard_game_however_it_is_saved(case, tmp_path):
    text = components_path(title_of(case.game)).read_text(encoding="utf-8")
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        path = tmp_path / f"{encoding}.toml"
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert st.load(case.game, components=path) == st.load(case.game)
