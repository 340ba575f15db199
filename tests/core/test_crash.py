from tests.support.serving import ProcessServer


def test_a_server_killed_mid_ballot_resumes_the_game_with_every_acknowledged_pick(tmp_path):
    with ProcessServer(tmp_path / "rooms.db") as server:
        seats = ann, bo, cy, di = server.party("Ann", "Bo", "Cy", "Di")
        ann.do("load", cartridge="undercover")
        ann.do("start")
        for seat in seats:
            seat.do("spoken")
        ballot = {"target": "vote#1", "action": "pick", "options": [di.seat]}
        bo.do("touch", **ballot)
        before = bo.view()
        with ann.socket() as line:
            line.send({"id": "m1", "do": "touch", **ballot})
            assert line.answer()["ok"]
            server.kill()
        server.start()

        assert bo.view()["game"]["phase"] == "vote"
        assert bo.card("deal#1") == next(card for card in before["cards"] if card["handle"] == "deal#1")
        assert bo.card("vote#1")["awaiting"] == [cy.seat, di.seat]
        assert ann.post({"id": "m1", "do": "touch", **ballot}).json == {"ok": True}
        cy.do("touch", **ballot)
        di.do("touch", **ballot | {"options": [ann.seat]})
        view = ann.view()
        (record,) = [line["card"] for line in view["stream"] if line.get("card", {}).get("kind") == "vote"]
        assert record["counts"] == {ann.seat: 1, bo.seat: 0, cy.seat: 0, di.seat: 3}
        assert view["game"]["living"] == [ann.seat, bo.seat, cy.seat]
