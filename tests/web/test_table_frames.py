"""A table is presented once for all its watchers."""

from atoll.web.api.tables import encode


def test_a_move_is_presented_once_however_many_watch(hall, monkeypatch):
    ann, presented, present = hall.client("Ann"), [], encode.table_page
    table = ann.do("create_table", seats=["me", "me"])["table"]
    pages, program = [hall.client(f"W{n}").socket() for n in range(3)], ann.socket()
    program.do("watch", table=table)
    for page in pages:
        page.do("watch", table=table, page=True)
    monkeypatch.setattr(encode, "table_page", lambda now: presented.append(now) or present(now))
    ann.do("place", table=table, square="A0")
    for page in pages:
        frame = page.next("table", lambda frame: frame["did"])
        assert frame["page"]["commentary"] == "Ann played A0."
    assert "page" not in program.next("table", lambda frame: frame["did"])
    assert len(presented) == 1
