"""Company login, against two real providers."""

import asyncio
from contextlib import closing

import httpx
import pytest

from atoll.games.refusal import Refusal
from atoll.hall.accounts.provider import GOOGLE, Provider
from atoll.hall.actors import OPERATOR
from atoll.server.sockets import listen
from atoll.store import backups
from tests.support.classes import class_of
from tests.support.classes import tablet as by_code
from tests.support.programs import run
from tests.support.providers import CLIENT, SECRET, MockProvider, NodeProvider
from tests.web.api.test_leagues import league_of

DAY = 86400
PASSWORD = "a fine secret"


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(scope="module")
def mock():
    with closing(MockProvider()) as provider:
        yield provider


@pytest.fixture
def office(hall, mock):
    use(hall, mock.issuer)
    return hall


def use(hall, issuer, secret=SECRET, domain=None):
    hall.hall.accounts.company.use(Provider.at(issuer, CLIENT, secret, domain))


def operate(hall, work):
    return asyncio.run_coroutine_threadsafe(work, hall.loop).result()


def set_only(hall, days):
    operate(hall, hall.hall.accounts.company.set_only(OPERATOR, days))


def leave(browser, provider, subject, **how):
    """Go to the provider and sign in there. Return the address that it sends the browser to."""
    if how:
        url = browser.ok("POST", "/session/company", **how)["url"]
    else:
        url = browser.http.get(f"{browser.server.url}/auth/oidc").headers["location"]
    return provider.approve(browser.http, url, subject)


def sign_in(browser, provider, subject, **how):
    response = browser.http.get(leave(browser, provider, subject, **how))
    assert response.status_code == 303, why(response)
    browser.id = me(browser)["id"]
    return browser


def me(browser):
    return browser.get("/session")["me"]


def why(response):
    return response.text.partition('role="alert">')[2].partition("<")[0]


def with_cookie(hall, name, **fields):
    browser = hall.client()
    browser.id = browser.ok("POST", "/players", name=name, **fields)["me"]["id"]
    return browser


def test_a_strict_provider_signs_a_person_in_and_a_wrong_secret_is_named(hall):
    with closing(NodeProvider(f"{hall.url}/auth/oidc/callback")) as provider:
        use(hall, f" {provider.issuer}/.well-known/openid-configuration")
        first = me(sign_in(hall.client(), provider, "ann"))
        assert (first["name"], first["guest"]) == ("Dr ann", False)
        assert me(sign_in(hall.client(), provider, "ann")) == first

        # Ann's code, brought by a browser that began another sign-in, fails PKCE.
        other, code = hall.client(), httpx.URL(leave(hall.client(), provider, "ann")).params["code"]
        swapped = httpx.URL(leave(other, provider, "bob")).copy_set_param("code", code)
        assert "invalid_grant" in why(other.http.get(swapped))

        use(hall, provider.issuer, secret="wrong")
        assert "ATOLL_OIDC_SECRET" in why(other.http.get(leave(other, provider, "bob")))
        assert me(other) is None


@pytest.mark.slow
def test_a_server_under_a_sub_path_goes_back_to_the_page(serve, mock, monkeypatch):
    monkeypatch.setenv("ATOLL_OIDC_SECRET", SECRET)
    public = "https://hall.example.org/games"
    server = serve("--oidc-issuer", mock.issuer, "--oidc-client-id", CLIENT, "--url", public)
    assert f"{public}/auth/oidc/callback" in server.greeting
    http = server.client().http
    for page, reached in ("l/7?x=1#CODE", "/games/l/7?x=1#CODE"), ("//example.com", "/games/"):
        begun = http.post("/session/company", json={"next": page})
        back = httpx.URL(mock.approve(http, begun.json()["url"], "cy"))
        cookie = {"Cookie": begun.headers["set-cookie"].partition(";")[0]}
        response = http.get(server.url + back.raw_path.decode(), headers=cookie)
        assert back.join(response.headers["location"]) == f"https://hall.example.org{reached}"
        assert "Secure" in response.headers.get_list("set-cookie")[0]


def test_an_account_belongs_to_a_subject_and_never_to_a_name_or_an_address(office, mock, ann):
    for subject in "one", "two":
        mock.describe(subject, name="Ann", email="ann@example.org")
    one, two = (me(sign_in(office.client(), mock, subject)) for subject in ("one", "two"))
    assert (one["name"], two["name"]) == ("Ann 2", "Ann 3")
    mock.describe("one", name="Annabel", email="new@example.org")
    assert me(sign_in(office.client(), mock, "one")) == one
    mock.describe("odd", name="\x1b[2J", preferred_username="di@example.org")
    assert me(sign_in(office.client(), mock, "odd"))["name"] == "di"


def test_only_the_browser_that_began_a_sign_in_finishes_it_and_each_tab_has_its_own(office, mock):
    browser, other = office.client(), office.client()
    first, second = leave(browser, mock, "ed"), leave(browser, mock, "ed")
    assert "another browser" in why(other.http.get(first))
    # This provider ignores PKCE, so it is the nonce that gives another's code away.
    code = httpx.URL(leave(office.client(), mock, "ed")).params["code"]
    swapped = httpx.URL(leave(other, mock, "flo")).copy_set_param("code", code)
    assert "nonce" in why(other.http.get(swapped))
    assert me(other) is None
    assert [browser.http.get(url).status_code for url in (first, second, first)] == [303] * 3
    assert me(browser)


def test_a_player_links_their_account_and_no_guest_is_lost(office, mock):
    gus, hal = with_cookie(office, "Gus"), with_cookie(office, "Hal")
    assert me(sign_in(gus, mock, "g"))["name"] == me(sign_in(office.client(), mock, "g"))["name"]
    assert (me(gus)["name"], me(gus)["guest"]) == ("Gus", False)
    assert "belongs to" in why(hal.http.get(leave(hal, mock, "g")))
    assert me(hal)["name"] == "Hal"

    assert gus.ask("DELETE", "/me/company-login")["error"] == "password_needed"
    gus.ok("PUT", "/me/password", password=PASSWORD)
    gus.ok("DELETE", "/me/company-login")
    assert sign_in(office.client(), mock, "g").id != gus.id

    # Whoever signs in while another's tab is away at the provider has not asked to be linked.
    tablet = office.client()
    back = leave(tablet, mock, "h")
    tablet.ok("POST", "/session", name="Gus", password=PASSWORD)
    tablet.http.get(back)
    assert me(tablet)["id"] != gus.id


def test_a_ban_a_closed_hall_and_another_domain_keep_a_person_out(office, mock):
    def refusal(subject):
        return why((browser := office.client()).http.get(leave(browser, mock, subject)))

    operate(office, office.hall.admission.set_registration(OPERATOR, "invite"))
    name = me(sign_in(office.client(), mock, "i"))["name"]
    operate(office, office.hall.accounts.admin.ban(OPERATOR, name))
    assert "banned" in refusal("i")
    use(office, mock.issuer, domain="@Example.org")
    assert "only for accounts of example.org" in refusal("j")
    use(office, mock.issuer)
    operate(office, office.hall.admission.set_registration(OPERATOR, "closed"))
    assert "no new players" in refusal("j")


@pytest.mark.usefixtures("either_database")
def test_as_the_only_way_in_all_access_lapses_until_the_provider_vouches_again(office, mock):
    accounts = office.hall.accounts
    kim = sign_in(with_cookie(office, "Kim", password=PASSWORD), mock, "k")
    token = office.client(token=kim.ok("POST", "/me/tokens", label="Mine")["secret"])
    bot = office.client(token=kim.ok("POST", "/me/bots", name="Nib")["secret"])
    operate(
        office, accounts.keys.link(operate(office, accounts.identify(token.token, "token")), "K")
    )
    set_only(office, 1)

    def working():
        try:
            key = bool(operate(office, accounts.keys.identify("Kim", "K")))
        except Refusal:
            key = False
        return [key, *(one.http.get("/me/privacy").is_success for one in (kim, token, bot))]

    stranger = office.client()
    assert stranger.ask("POST", "/players", name="Lou")["error"] == "company_only"
    assert (
        stranger.ask("POST", "/session", name="Kim", password=PASSWORD)["error"] == "company_only"
    )
    with pytest.raises(Refusal, match="only way"):
        operate(office, accounts.keys.sign_up("", "Lou", "L"))
    assert operate(office, accounts.holder_of("Lou")) is None
    office.wait(DAY - 60)
    assert working() == [True] * 4
    sockets = token.socket(), bot.socket()
    office.wait(60)
    assert working() == [False] * 4
    for socket in sockets:
        with pytest.raises(Exception, match="received"):
            socket.next("a frame that never comes")
    sign_in(kim, mock, "k")
    assert working() == [True] * 4


def test_players_from_before_link_by_their_cookie_or_a_recovery_link(office, mock):
    with pytest.raises(Refusal, match="once first"):
        set_only(office, 7)
    may, ned, tablet = (with_cookie(office, name) for name in ("May", "Ned", "Oz"))
    sign_in(office.client(), mock, "first")
    set_only(office, 7)
    session = may.get("/session")
    assert (session["me"], session["company_login"]["unlinked_name"]) == (None, "May")
    assert me(sign_in(may, mock, "m", keep_account=True))["name"] == "May"
    assert me(sign_in(tablet, mock, "not-oz"))["name"] != "Oz"

    code, phone = (
        operate(office, office.hall.accounts.admin.recover(OPERATOR, "Ned"))[1],
        office.client(),
    )
    assert phone.ask("POST", "/session/code", code=code)["error"] == "company_only"
    assert sign_in(phone, mock, "n", code=code).id == ned.id


def test_an_operators_password_works_while_the_provider_is_down(office, mock):
    boss = sign_in(with_cookie(office, "Pat"), mock, "p")
    operate(office, office.hall.roles.give(OPERATOR, "Pat", "operator"))
    boss.ok("PUT", "/me/password", password=PASSWORD)
    assert boss.ask("PUT", "/operator/company-login", only_days=0)["error"] == "bad_usage"
    boss.ok("PUT", "/operator/company-login", only_days=7)
    office.wait(8 * DAY)
    with listen("127.0.0.1", 0, "") as gone:
        use(office, f"http://127.0.0.1:{gone.getsockname()[1]}")
    phone = office.client()
    assert "be reached (connection refused)" in why(phone.http.get(f"{office.url}/auth/oidc"))
    use(office, f"{mock.issuer}/realms/mistyped")
    assert "HTTP 404" in why(phone.http.get(f"{office.url}/auth/oidc"))
    phone.ok("POST", "/session", name="Pat", password=PASSWORD)
    phone.ok("PUT", "/operator/company-login", only_days=None)
    assert office.client("Quin")


def test_an_operator_with_no_password_must_have_just_come_from_the_provider(office, mock):
    boss, passer_by = sign_in(with_cookie(office, "Sue"), mock, "s"), office.client()
    operate(office, office.hall.roles.give(OPERATOR, "Sue", "operator"))
    office.wait(301)
    passer_by.ok("POST", "/session/code", code=boss.ok("POST", "/me/code")["secret"])
    for browser in boss, passer_by:
        assert browser.ask("POST", "/operator/download", password="")["error"] == "password_needed"
        assert browser.ask("PUT", "/me/password", password=PASSWORD)["error"] == "password_needed"
    boss.ok("DELETE", "/session")
    sign_in(boss, mock, "s").ok("PUT", "/me/password", password=PASSWORD)


def test_a_restore_brings_back_no_access(office, mock, open_hall, tmp_path):
    token = sign_in(office.client(), mock, "r").ok("POST", "/me/tokens", label="Mine")["secret"]
    backups.take(office.database, tmp_path / "old.db")
    set_only(office, 1)
    office.wait(DAY)
    backups.restore(office.database, tmp_path / "old.db", tmp_path / "kept.db")
    office.kill()
    assert open_hall().client(token=token).ask("GET", "/me/privacy")["error"] == "signed_out"


@pytest.mark.parametrize(
    "issuer", ["http://login.example.org", "login.example.org", "https://", "https://a:b", GOOGLE]
)
def test_an_unsafe_issuer_is_refused(issuer):
    with pytest.raises(Refusal):
        Provider.at(issuer, CLIENT, SECRET)


def test_a_missing_secret_is_one_line(monkeypatch):
    monkeypatch.delenv("ATOLL_OIDC_SECRET", raising=False)
    done = run("serve", "--oidc-issuer", "http://127.0.0.1:1", "--oidc-client-id", CLIENT)
    assert done.returncode and done.stderr.count("\n") == 1
    assert "ATOLL_OIDC_SECRET" in done.stderr


def test_the_operators_link_ends_a_card_even_by_way_of_the_provider(office, mock, ann):
    _, (card,) = class_of(ann, "Cy")
    teachers = by_code(office, card["code"])
    sign_in(office.client(), mock, "first")
    set_only(office, 7)
    code = operate(office, office.hall.accounts.admin.recover(OPERATOR, "Cy")).secret
    assert sign_in(office.client(), mock, "c", code=code).id == teachers.id
    assert me(teachers) is None
    assert office.client().ask("POST", "/session/code", code=card["code"])["error"] == "bad_code"


def test_linking_ends_an_organisers_later_sign_in_as_a_password_does(office, mock, ann):
    gus = with_cookie(office, "Gus")
    league = league_of(ann, gus)
    organisers = by_code(office, ann.do("recover", league=league, player=gus.id)["secret"])
    assert me(sign_in(gus, mock, "g"))["name"] == "Gus"
    assert me(organisers) is None


@pytest.mark.parametrize("how", ["weekly", "linking"])
def test_reminders_outlast_a_company_sign_in_in_the_same_browser(office, mock, receiver, how):
    if how == "weekly":
        ann = sign_in(office.client(), mock, "ann")
        set_only(office, 7)
    else:
        ann = with_cookie(office, "Ann", password=PASSWORD)
    ann.ok("POST", "/me/reminders/push", **receiver.browser().subscription)
    if how == "weekly":
        office.wait(7 * DAY + 120)
        assert (me(ann), ann.get("/session")["company_login"]["lapsed"]) == (None, True)
    sign_in(ann, mock, "ann", next="")
    assert [one["this_one"] for one in ann.get("/me/reminders")["devices"]] == [True]
    assert not ann.get("/session")["signed_in_elsewhere"]


@pytest.mark.parametrize("how", ["sign-up", "company", "operator"])
def test_a_deletion_leaves_what_was_said_before_the_account_was_made(office, mock, ann, how):
    league = league_of(ann)
    ann.do("say", league=league, text="We will start in May")
    office.wait(60)
    if how == "company":
        mock.describe("will", name="Will")
        will = sign_in(office.client(), mock, "will")
    elif how == "operator":
        added = operate(office, office.hall.accounts.admin.add(OPERATOR, "Will"))
        will = by_code(office, added.secret)
    else:
        will = with_cookie(office, "Will")
    will.do("join", league=league, random=True)
    will.ok("DELETE", "/me")
    (socket := ann.socket()).do("watch", league=league)
    said = [one["text"] for one in socket.next("messages")["messages"] if one["player"]]
    assert said == ["We will start in May"]


def test_whoever_is_shut_out_loses_their_projector_link(office, mock):
    ann = sign_in(office.client(), mock, "ann")
    cup = ann.do("create_tournament", name="Cup")["tournament"]
    operate(office, office.hall.admission.set_registration(OPERATOR, "closed"))
    set_only(office, 1)
    code = ann.get(f"/tournaments/{cup}/link")["projector"]["code"]
    path = f"/tournaments/{cup}/page?projector={code}"
    assert office.client().http.get(path).status_code == 200
    office.wait(DAY + 120)
    assert office.client().http.get(path).status_code == 401


def test_a_failed_link_is_told_in_the_players_language(office, mock):
    sign_in(office.client(), mock, "taken")
    ann = with_cookie(office, "Ann", password=PASSWORD)
    ann.ok("PUT", "/language", language="de")
    assert '<html lang="de"' in ann.http.get(leave(ann, mock, "taken", next="account")).text
