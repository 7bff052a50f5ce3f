"""The design as the imports show it: layers, no circles, and no reaching into private names."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import springtide as st

ROOT = Path(__file__).parents[1]

# A package may import those of its own layer and of the layers after it.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"terminal", "web", "bench", "adapters"},
    {"ai"},
    {"log", "reports"},
    {"games"},
    {"engine"},
    {"_util", "_core", "errors"},
]
DEPTHS = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}


def read_modules():
    for folder, package in ((ROOT / "python", ()), (ROOT / "ai", ("springtide", "ai"))):
        for path in sorted(folder.rglob("*.py")):
            if path.resolve().is_relative_to(folder.resolve()):  # not through the link to ai/
                parts = (*package, *path.relative_to(folder).with_suffix("").parts)
                yield ".".join(parts).removesuffix(".__init__"), ast.parse(path.read_bytes())


MODULES = dict(read_modules())
NAMES = {*MODULES, "springtide._core"}
GAMES = {name: f"springtide.games.{name.replace('-', '_')}" for name in st.games()}


def run_time_nodes(node):
    """As `ast.walk`, without what only a type checker reads. Imports inside functions count."""
    yield node
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from run_time_nodes(child)


def imported_names(nodes):
    """The full dotted name of each thing that is imported from Springtide."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (one.name for one in node.names if one.name.split(".")[0] == "springtide")
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are written in full"
            if node.module.split(".")[0] == "springtide":
                yield from (f"{node.module}.{one.name}" for one in node.names)


def home_of(name):
    """The module that an import loads. The package's top fetches some names only when asked."""
    module, _, last = name.rpartition(".")
    if name in NAMES:
        return name
    return getattr(getattr(st, last), "__module__", module) if module == "springtide" else module


def imports_of(module):
    names = imported_names(run_time_nodes(MODULES[module]))
    return set(map(home_of, names)) - {module}


def depth_of(module):
    """The package's top loads the registry of games, and nothing above it."""
    return DEPTHS["games" if module == "springtide" else module.split(".")[1]]


def is_within(module, package):
    return f"{module}.".startswith(f"{package}.")


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def own_names(tree):
    """What a module defines: functions, classes, class variables and attributes of `self`."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Name(name, ast.Store()) | ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield name


def test_the_imports_of_every_package_are_read():
    assert {module.split(".")[1] for module in NAMES - {"springtide"}} == set(DEPTHS)
    assert "springtide.engine.game" in imports_of("springtide.games.registry")
    assert "springtide._core" in imports_of("springtide.ai.mcts")


def test_no_module_imports_from_a_layer_above_it():
    upward = [
        f"{module} imports {imported}"
        for module in MODULES
        for imported in sorted(imports_of(module))
        if depth_of(imported) < depth_of(module)
    ]
    assert not upward, "\n".join(upward)


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: imports_of(module) for module in MODULES}
    # Where there is a circle, this raises an error that names it.
    assert set(TopologicalSorter(graph).static_order()) == NAMES


@pytest.mark.parametrize("game", GAMES)
def test_only_the_registry_names_a_game(game):
    """Help and messages may give a game as an example, within a sentence."""
    name = re.compile(rf"(springtide\.games\.)?{game.replace('-', '[-_]')}(\.\w+)*")
    naming = set()
    for module, tree in MODULES.items():
        texts = [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        if any(map(name.fullmatch, [*texts, *imported_names(ast.walk(tree))])):
            naming.add(module)
    outside = {module for module in naming if not is_within(module, GAMES[game])}
    assert outside == {"springtide.games.registry"}


def test_no_module_uses_the_private_names_of_another():
    """`_util` and `_core` are private to Springtide as a whole, so any module may import them."""
    ours = {name for tree in MODULES.values() for name in own_names(tree) if is_private(name)}
    uses = []
    for module, tree in MODULES.items():
        imported = set(imported_names(ast.walk(tree))) - NAMES
        attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        foreign = {name.rpartition(".")[2] for name in imported} | attributes - set(own_names(tree))
        uses += [f"{module} uses {name}" for name in sorted(foreign & ours)]
    assert not uses, "\n".join(uses)
