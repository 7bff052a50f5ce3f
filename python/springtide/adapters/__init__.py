"""The games in researchers' tools. Each module needs an extra, so none is imported here."""
