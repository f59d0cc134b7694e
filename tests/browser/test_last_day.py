"""The API, the page and line mode give a season's last day, and follow a change of it."""

import json
from contextlib import closing

from playwright.sync_api import expect

from tests.support.ssh import OpenSSH
from tests.web.api.test_leagues import league_of


def test_the_last_day_is_given_and_follows_a_change(visitors, ssh_hall, tmp_path):
    ann = ssh_hall.client("Ann")
    league, page = league_of(ann, end="2090-06-30"), visitors.new(ssh_hall.url, "Bob")
    page.goto(f"l/{league}")
    with closing(OpenSSH(tmp_path / "key", ssh_hall.ssh_port)) as laptop:
        assert not laptop.run("new", "link", ann.ok("POST", "/me/code")["secret"]).returncode
        for day in 30, 20:
            ann.do("change", league=league, options={"end": f"2090-06-{day}"})
            assert ann.get(f"/leagues/{league}")["last_day"] == f"2090-06-{day}"
            expect(page.get_by_text(f"Last day: {day} June 2090")).to_be_visible()
        lines = laptop.run("Ann", "sinkem", "--league", "Crew", "--json", typed="look\nscores\n")
        assert [json.loads(one)["last_day"] for one in lines.stdout.splitlines()] == [
            "2090-06-20"
        ] * 2
