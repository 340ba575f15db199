"""Styles, scripts and pictures, under an address that changes when any of them does."""

from hashlib import blake2s
from pathlib import Path

_STATIC = Path(__file__).parent / "static"


class Assets:
    def __init__(self, card_styles: str) -> None:
        paths = sorted(path for path in _STATIC.rglob("*") if path.is_file())
        self.files = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
        self.files["cards.css"] = card_styles.encode()
        self.edition = blake2s(b"\0".join(self.files.values()), digest_size=6).hexdigest()
        self.root = f"/assets/{self.edition}"
        """The edition is a folder, so that it passes on to what a script imports."""
