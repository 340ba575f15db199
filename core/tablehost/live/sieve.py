"""Which receipts a room cannot have, so that a new move costs no read of the database."""

_BYTES = 4096


class Sieve:
    """A bit for each class of keys. It never misses a key that was added; the fuller, the less it saves."""

    def __init__(self) -> None:
        self._bits = bytearray(_BYTES)

    def add(self, key: bytes) -> bool:
        """Note a key. False means that it is certainly new."""
        byte, bit = divmod(hash(key) % (8 * _BYTES), 8)
        before = self._bits[byte]
        self._bits[byte] = before | 1 << bit
        return before == self._bits[byte]
