"""`Game`, `State`, `Move` and `Title`. This package imports no game and draws nothing."""
