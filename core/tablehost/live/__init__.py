"""Rooms being served: moves are decided at once, committed in groups, and only then shown."""
