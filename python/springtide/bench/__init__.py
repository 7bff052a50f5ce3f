"""The workloads that `springtide bench` and `benches/` time."""
