"""Private helpers that know no game: arguments, files, seeds and optional packages."""
