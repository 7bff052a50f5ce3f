"""What `springtide bench` and `benches/` time, and how. `docs/speed.md` gives the method."""
