from tablehost import limits


def test_a_vote_ends_though_its_last_voter_only_closed_the_tab(server):
    ann, bo = server.party("Ann", "Bo")
    with bo.socket() as tab:
        tab.next()
        ann.do("arm", kind="vote", knobs={"options": ["A", "B"]})
        ann.do("touch", target="vote#1", action="pick", options=["A"])
    server.advance(limits.SILENCE.most / 2)
    assert ann.card("vote#1")["awaiting"] == [bo.seat]
    server.advance(limits.SILENCE.most / 2)
    card = ann.card("vote#1")
    assert (card["state"], card["counts"], card["silent"]) == ("closed", {"A": 1, "B": 0}, [bo.seat])
