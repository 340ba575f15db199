"""How long the device waits. Its limits of size are declared with the others, in `tablehost.limits`."""

SMALL_ROOM = 4
WORD_LIST_SECONDS = 300
LOBBY_SECONDS = 30
SHORT_LOBBY_SECONDS = 180
ABORT_SECONDS = 30
IDLE_SECONDS = 600
PAUSE_SECONDS = 60
"""The most idleness that one wait adds when it asks nothing of anyone."""
SILENT_ROUNDS = 2
STANDING_SECONDS = 5
HELD_MOMENT_SECONDS = 10
