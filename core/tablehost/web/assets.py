"""Styles, scripts and pictures, under an address that changes when any of them does."""

import gzip
import mimetypes
from functools import cache
from hashlib import blake2s
from pathlib import Path

from flask import Response, abort, request

_STATIC = Path(__file__).parent / "static"
_FOR_GOOD = f"public, max-age={365 * 86_400}, immutable"

# Windows can map .js to text/plain, and browsers refuse to run such a module.
mimetypes.add_type("text/javascript", ".js")


class Assets:
    def __init__(self, card_styles: str) -> None:
        files = sorted(file for file in _STATIC.rglob("*") if file.is_file())
        self._files = {file.relative_to(_STATIC).as_posix(): file.read_bytes() for file in files}
        self._files["cards.css"] = card_styles.encode()
        self._edition = blake2s(b"\0".join(self._files.values()), digest_size=6).hexdigest()
        self.root = f"/assets/{self._edition}"
        """The edition is a folder, so that it passes on to what a script imports."""

    def response(self, edition: str, name: str) -> Response:
        """A page of another edition, as in an upgrade, gets this one's file but may not keep it."""
        body = self._files.get(name) or abort(404)
        response = Response(body, mimetype=mimetypes.guess_type(name)[0] or "text/plain")
        if edition == self._edition:
            response.headers["Cache-Control"] = _FOR_GOOD
        return compressed(response, _packed(body))


def compressed(response: Response, packed: bytes | None = None) -> Response:
    """Not for a body with both a secret and someone else's text: its length could give the secret away."""
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(packed or gzip.compress(response.get_data(), 4))
        response.content_encoding = "gzip"
    return response


@cache
def _packed(body: bytes) -> bytes:
    return gzip.compress(body)
