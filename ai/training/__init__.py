"""Training a network for `expert` by self-play."""
