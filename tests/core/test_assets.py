import gzip
import re

from tablehost.web.assets import Assets


def test_what_a_page_links_to_is_kept_for_good_and_compressed_on_request(server):
    links = re.findall(r'"(/assets/[^"]+)"', server.request("GET", "/").text)
    assert {link.rpartition(".")[2] for link in links} == {"css", "js", "svg"}
    for link in links:
        whole, packed = (
            server.request("GET", link, headers={"Accept-Encoding": e}) for e in ("gzip;q=0", "gzip")
        )
        assert gzip.decompress(packed.body) == whole.body
        assert "immutable" in packed.headers["Cache-Control"]
        assert packed.headers["Vary"] == "Accept-Encoding"


def test_another_editions_address_is_answered_but_not_kept(server):
    reply = server.request("GET", "/assets/old/js/room.js")
    assert (reply.status, reply.headers["Cache-Control"]) == (200, "no-store")
    assert reply.headers["Content-Type"].startswith("text/javascript")
    assert server.request("GET", "/assets/old/js/none.js").status == 404


def test_a_plugins_new_style_moves_the_address():
    assert Assets(".a {}").root == Assets(".a {}").root != Assets(".b {}").root
