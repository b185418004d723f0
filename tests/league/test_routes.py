"""The league over HTTP."""

import pytest

from support.client import Client
from support.daemon import running


@pytest.fixture
def daemon(tmp_path):
    with running(tmp_path) as daemon:
        yield daemon


def test_a_night_by_the_routes(daemon):
    def allowed(path, **fields):
        assert Client(daemon.port).post(path, **fields).status == 401
        reply = ann.post(path, **fields)
        assert reply.status == 202, reply
        daemon.table.settle(reply.body["request"]["id"], granted=True)

    ann = Client(daemon.port)
    ann.request("POST", "/api/join", '{"name": "Ann"}', Tablebox_Time="2031-03-04T20:00")
    view = ann.do("/api/start", game="fleet")
    while view["prompts"]:
        view = ann.answer(view["prompts"][0]).body
    allowed("/api/campaigns/1/name", name="Tuesdays")
    allowed("/api/new-campaign", name="Family")
    allowed("/api/campaigns/1/resume")
    allowed("/api/people/rename", name="Ann", to="Anne")
    allowed("/api/new-night")
    assert (ann.view()["seat"], ann.view()["campaign_name"]) == (None, "Tuesdays")
    assert ann.get("/api/returning").body == ["Anne"]
    assert ann.get("/api/campaigns/1/scores").body["people"][0]["last_played"] == "2031-03-04"
    for sheet in ("standings", "games"):
        reply = ann.get(f"/api/campaigns/1/{sheet}.csv")
        assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
        assert reply.headers["Content-Disposition"] == f"attachment; filename=campaign-1-{sheet}.csv"
        assert b'"Anne"' in reply.body
        assert ann.get(f"/api/campaigns/9/{sheet}.csv").body["error"] == "no_such_campaign"
    ann.do("/api/join", name="Annie")
    allowed("/api/people/merge", name="Anne", into="Annie")
    assert ann.get("/api/people").body == ["Annie"]
    allowed("/api/people/forget", name="Annie")
    assert ann.view()["standings"] == []
