from tablehost import limits


def test_a_write_replaces_the_pad_and_its_form_holds_what_is_there(table):
    table.arm("pad", text="first")
    handle = table.arm("pad", text="second").handle
    assert table.touch("s1", handle, "write", text="third").ok
    table.wait(limits.SECONDS.most)
    assert [card["text"] for card in table.view("s1").cards] == ["third"]
    assert table.requests("s1")[0].fields[0].default == "third"


def test_another_seat_cannot_tell_a_pad_from_no_pad(seated):
    with_pad, without = seated(), seated()
    handle = with_pad.arm("pad", seat="s2", text="zebra").handle
    for table in (with_pad, without):
        table.arm("pad", text="mine")
    assert with_pad.view("s1") == without.view("s1")
    assert with_pad.view(None) == without.view(None)
    for verb in ("close", "reveal", "away"):
        assert with_pad.do(verb, handle) == without.do(verb, handle)
    assert with_pad.touch("s1", handle, "write", text="x").code == "unknown_handle"


def test_a_pad_cannot_be_shared(table):
    move = {"do": "arm", "kind": "pad", "knobs": {"text": "a"}, "audience": ["s1", "s2"]}
    assert table.send("s1", move).field == "audience"


def test_no_frame_goes_to_others(server):
    ann, bo = server.party("Ann", "Bo")
    with ann.socket() as socket:
        socket.next()
        handle = bo.do("arm", kind="pad", knobs={"text": "zebra"})["handle"]
        bo.do("touch", target=handle, action="write", text="yak")
        bo.do("away", target=handle)
        bo.do("say", text="hello")
        frame = socket.until(lambda frame: frame["type"] == "change")
    assert frame.keys() == {"type", "stream"}
    assert [line["text"] for line in frame["stream"]] == ["hello"]
