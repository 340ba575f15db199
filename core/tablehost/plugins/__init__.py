"""What a plugin declares, and the registry that loads it."""
