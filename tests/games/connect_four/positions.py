import springtide as st

# Columns are filled in pairs, so that no colour gets four in a line. Only `g` has a cell left.
ALL_BUT_DRAWN = "aaaaaabbbbbbcccccceddddddeeeeeffffffggggg"


def after(columns, game=None):
    """The position after a disc is dropped into each of these columns."""
    state = (game or st.load("connect-four")).new_state()
    for column in columns:
        state.step(f"drop {column}")
    return state
