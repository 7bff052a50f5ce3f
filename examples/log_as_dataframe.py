"""A log as a pandas DataFrame, with a row for each event. Give it a log, or it plays one.

It needs pandas: pip install ".[pandas]"
"""

import sys

import pandas as pd

import springtide as st
from springtide.log.tables import event_rows

if len(sys.argv) > 1:
    log = st.read_log(sys.argv[1])
else:
    log = st.play(st.load("new-bedford"), ["mcts:sims=100", "random"], seed=7)

events = pd.DataFrame(event_rows(log))
print(f"{len(events)} events in {events['n'].nunique()} moves. By actor, where -1 is chance:")
print(pd.crosstab(events["event.type"], events["actor"]))
