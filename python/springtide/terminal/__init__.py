"""Play at a terminal: what a person is shown and asked."""
