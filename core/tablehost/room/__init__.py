"""The room's rules: pure functions from moves to events, and from events to state and views."""
