"""A real nginx on the configuration in docs/deploy.md, with a certificate made for the occasion."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.phones import HOME_WIFI_HOST
from tests.support.serving import Reachable, Reply

PAGE = Path(__file__).parents[2] / "docs" / "deploy.md"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Proxy(Reachable):
    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.host = f"{HOME_WIFI_HOST}:{self.port}"
        self.url = f"https://{self.host}"

    def request(self, method, path, body=None, token=None, headers=None, source="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self.port, timeout=20, context=trust, source_address=(source, 0)
        )
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            connection.request(method, path, data, {"Host": self.host, **bearer, **(headers or {})})
            return Reply(connection.getresponse())
        finally:
            connection.close()

    @contextmanager
    def before(self, *upstreams):
        """Stand in front of a server, or two. Without nginx the test is skipped, except in CI."""
        nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not (nginx and shutil.which("openssl")):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("the proxy test needs nginx and openssl")
        certify = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
            " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(certify.split(), cwd=self.folder, check=True, capture_output=True)
        (config := self.folder / "nginx.conf").write_text(self._config(*upstreams), "utf-8")
        with subprocess.Popen([nginx, "-p", self.folder, "-c", config]) as process:
            try:
                while not self._listening():
                    assert process.poll() is None, "nginx did not start"
                    time.sleep(0.02)
                yield self
            finally:
                process.terminate()

    def _listening(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def _config(self, upstream, second=None):
        site, routing = re.findall(r"```nginx\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
        servers = {"http://127.0.0.1:8000": upstream}
        if second:
            site += routing
            servers = {
                "http://127.0.0.1:8000": "http://tablehost",
                "127.0.0.1:8001;": f"{upstream.removeprefix('http://')};",
                "127.0.0.1:8002;": f"{second.removeprefix('http://')};",
            }
        for written, here in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            **servers,
            "https://games.example.org": self.url,
            "games.example.org": HOME_WIFI_HOST,
            "/etc/tablehost": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert written in site
            site = site.replace(written, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        return (
            "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}\n"
            f"http {{\naccess_log off;\n{scratch}{site}}}\n"
        )
