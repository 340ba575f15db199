"""How large a cartridge may be, and how long the device waits."""

CHARACTERS = 100_000
NESTING = 40
NODES = 20_000
"""Values in a cartridge, with each alias counted every time that it is used."""
EXPRESSION = 500
NUMBER = 10**12
VALUE = 20_000
"""Things in all of a game's facts together."""
FUEL = 500_000
STEPS_AT_ONCE = 5_000
EFFECTS_AT_ONCE = 1_000
STEPS = 50_000

SMALL_ROOM = 4
LOBBY_SECONDS = 30
SHORT_LOBBY_SECONDS = 180
ABORT_SECONDS = 30
IDLE_SECONDS = 600
SILENT_ROUNDS = 2
HELD_MOMENT_SECONDS = 10
