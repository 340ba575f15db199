"""Where rooms are kept: an append-only list of turns for each, with snapshots and indexes beside it."""
