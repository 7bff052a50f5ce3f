"""The palette, and the one stylesheet of every board."""

PALETTE = {
    # The table, which is dark in the dark theme: (light, dark). `ink` can be read on any of these.
    "table": ("#efe7d6", "#10171e"),
    "paper": ("#fcf8ee", "#1c2731"),
    "well": ("#efe6d1", "#283643"),
    "rule": ("#cdbf9f", "#485a6a"),
    "shallows": ("#cdeaea", "#235870"),
    "sea": ("#a5d5e0", "#17425a"),
    "deep": ("#7fbcd4", "#0f2e45"),
    "sand": ("#f3e2b3", "#5c5137"),
    "grass": ("#cfdfa6", "#35503a"),
    "meadow": ("#e4ebc4", "#2a3c31"),
    "plank": ("#e2c496", "#54402c"),
    "blush": ("#f5d3c8", "#5a302e"),
    # Lines and lettering on the table.
    "ink": ("#1f2d38", "#edf0ea"),
    "faint": ("#56626b", "#aebbc5"),
    "foam": ("#f4fcfc", "#4a87a3"),
    "accent": ("#14607f", "#7fcbe8"),
    "warning": ("#b02a1e", "#ff9b8c"),
    # Pieces, which keep their colours. `ink_on` names the lettering for each.
    "black": ("#1f2d38", "#141c23"),
    "white": ("#ffffff", "#f6f6f1"),
    "beach": ("#f6e6b4", "#cdbb88"),
    "isle": ("#c2da8f", "#9db974"),
    "cream": ("#fdf6e3", "#e9e0c8"),
    "grey": ("#a9b2b8", "#9aa5ad"),
    "slate": ("#4d5f6e", "#5a6e7f"),
    "wood": ("#b98550", "#b07f4d"),
    "brown": ("#744a2a", "#835634"),
    "red": ("#c6392f", "#c73b31"),
    "orange": ("#ec8f35", "#ec9440"),
    "gold": ("#e6b93f", "#e0b440"),
    "yellow": ("#f5d040", "#efcd48"),
    "lime": ("#93bf62", "#86b25a"),
    "green": ("#2b7f4b", "#2b7f4b"),
    "teal": ("#147d82", "#178287"),
    "sky": ("#69b7e6", "#69b7e6"),
    "blue": ("#2563b5", "#2f6dc0"),
    "navy": ("#1d3d63", "#2b5180"),
    "purple": ("#7a4aa5", "#8c5cb8"),
    "pink": ("#eb9ab8", "#e595b3"),
    # The outline of a piece, and the marks that the page puts on spots.
    "edge": ("#1f2d38", "#080d11"),
    "target": ("#d1490a", "#ffc53d"),
    "glow": ("#fffdf0", "#4a7b93"),
    "chosen": ("#0b6b3a", "#6ff0a6"),
    "changed": ("#7436b8", "#d9b3ff"),
}

_DEEP_COLOURS = {"black", "slate", "brown", "red", "green", "teal", "blue", "navy", "purple"}


def ink_on(colour: str) -> str:
    """The colour of lettering that can be read on a piece of this colour."""
    return "white" if colour in _DEEP_COLOURS else "black"


def _variables(theme: int) -> str:
    return ";".join(f"--st-{name}:{shades[theme]}" for name, shades in PALETTE.items())


def _paint(part: str, name: str) -> str:
    # The plain colour comes first for programs that do not know CSS variables.
    return f"{part}:{PALETTE[name][0]};{part}:var(--st-{name})"


def _halo(mark: str, tint: str, look: str) -> str:
    return f".st-board .{mark}>.halo{{{_paint('stroke', mark)};{_paint('fill', tint)};{look}}}"


STYLE = "\n".join(
    [
        f".st-board{{{_variables(0)}}}",
        f"@media (prefers-color-scheme:dark){{.st-board{{{_variables(1)}}}}}",
        f"[data-theme=light] .st-board,.st-board[data-theme=light]{{{_variables(0)}}}",
        f"[data-theme=dark] .st-board,.st-board[data-theme=dark]{{{_variables(1)}}}",
        ".st-board{max-width:100%;height:auto;stroke-linejoin:round;stroke-linecap:round;"
        "font-family:Helvetica,Arial,'Liberation Sans',sans-serif}",
        ".st-board .serif{font-family:Georgia,'Times New Roman','Liberation Serif',serif}",
        ".st-board .mono{font-family:'DejaVu Sans Mono',Menlo,Consolas,monospace;white-space:pre}",
        ".st-board .outlined{paint-order:stroke}",
        *(f".st-board .f-{name}{{{_paint('fill', name)}}}" for name in PALETTE),
        *(f".st-board .s-{name}{{{_paint('stroke', name)}}}" for name in PALETTE),
        ".st-board .preview:not(.shown){display:none}",
        ".st-board .halo{fill:none;stroke:none;pointer-events:all}",
        ".st-board .spot.target,.st-board .spot.chosen{cursor:pointer}",
        _halo("changed", "changed", "fill-opacity:0;stroke-width:3;stroke-dasharray:.1 6"),
        _halo("target", "glow", "fill-opacity:.5;stroke-width:2.5;stroke-dasharray:8 6"),
        ".st-board .target:hover>.halo,.st-board .target:focus>.halo{fill-opacity:.9}",
        _halo("chosen", "chosen", "fill-opacity:.3;stroke-width:5;stroke-dasharray:none"),
    ]
)
"""Every rule is under the class `st-board`, so that it restyles nothing else on a page."""
