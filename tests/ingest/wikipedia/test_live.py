import json
import pickle
import time
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from ingest.errors import InputError
from ingest.wikipedia.live import client, replies
from ingest.wikipedia.live.location import live_location
from ingest.wikipedia.records import Page
from ingest.wikipedia.source import PageQuery
from tests.servers import MadeUpWiki, Reply, entity, serving

RELEASE = version("encyclograph")
CONTACT = "operator@example.org"
WIKI = MadeUpWiki(
    leads={"Quendelheim": "<b>Quendelheim</b> ist eine Stadt.", "Seiler": "Ein alter Name."}
    | {f"Hans Zwirbel ({year})": f"Hans Zwirbel starb {year}." for year in range(1700, 1800)},
    lists={"Zwirbel": "\n".join(f"* [[Hans Zwirbel ({year})]], starb {year}" for year in range(1700, 1800))},
    redirects={"Quendelheimb": "Quendelheim", "Leinenmarkt": "Quendelheim#Markt", "Hin": "Her", "Her": "Hin"},
    entities=[
        entity("Q901", "Quendelheim", "Quendelheim", ["Quendalia"], P31=["Q902"]),
        entity("Q902", "Kleinstadt", P279=["Q903"]),
        entity("Q903", "Siedlung"),
        entity("Q904", "Seiler", "Seiler", P31=["Q101352"]),
    ],
)
TOWN = Page("Quendelheim", "Quendelheim ist eine Stadt.", "Q901", ("Quendalia", "Quendelheimb"))


@pytest.fixture
def server():
    with serving(WIKI) as server:
        yield server


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", (seconds := []).append)
    return seconds


def open_live(server, wikidata=True):
    return live_location("de", CONTACT, f"{server.url}/wiki", f"{server.url}/data" if wikidata else None).open()


def named(server, *names, wikidata=True):
    return open_live(server, wikidata).named([PageQuery((name,)) for name in names], 30)


def fail_first(server, *replies):
    pending = list(replies)
    server.answer = lambda request: pending.pop(0) if pending else WIKI(request)


def test_a_redirect_names_its_page_unless_it_leads_to_a_section_or_in_a_circle(server):
    assert named(server, "Quendelheimb", "Leinenmarkt", "Hin") == [[TOWN], [], []]


def test_a_page_whose_item_is_a_family_name_is_no_candidate(server):
    assert named(server, "Seiler") == [[]]


def test_of_a_long_list_only_the_best_fitting_pages_are_fetched(server):
    [pages] = open_live(server).named([PageQuery(("Zwirbel",), description="Maler, gest. 1793")], 5)
    asked = [title for request in server.requests for title in request.parameters.get("titles", "").split("|")]
    assert (pages[0].title, len(pages)) == ("Hans Zwirbel (1793)", 5)
    assert sum(title.startswith("Hans") for title in asked) == 5


def test_a_disambiguation_page_leads_on_to_the_bearers_of_a_surname(server):
    lists = {"Au (Begriffsklärung)": "* [[Au (Familienname)]]", "Au (Familienname)": "* [[Ida Au]]"}
    server.answer = MadeUpWiki({"Au": "Eine Wiese.", "Ida Au": "Eine Malerin."}, lists)
    assert [page.title for page in named(server, "Au")[0]] == ["Au", "Ida Au"]


def test_an_alias_on_wikidata_finds_the_page(server):
    assert open_live(server).search([PageQuery(("Quendalia",))], 30) == [[TOWN]]


def test_items_have_all_their_superclasses_and_unknown_ids_are_left_out(server):
    items = open_live(server).items(["Q901", "Q999", "no id"])
    assert {qid: (item.classes, item.superclasses) for qid, item in items.items()} == {"Q901": (("Q902",), ("Q903",))}


def test_batches_are_full_and_continued_until_every_page_has_its_lead(server):
    found = named(server, *(f"Hans Zwirbel ({year})" for year in range(1700, 1800)), wikidata=False)
    assert [pages[0].text for pages in found] == [f"Hans Zwirbel starb {year}." for year in range(1700, 1800)]
    sizes = [request.parameters["titles"].count("|") + 1 for request in server.requests]
    assert set(sizes) == {50}


def test_a_rerun_asks_nothing_however_its_batches_fall(server):
    first = named(server, "Quendelheimb", "Zwirbel", "Nirgendwo")
    server.requests.clear()
    assert [*named(server, "Nirgendwo"), *named(server, "Zwirbel", "Quendelheimb")] == first[::-1]
    assert server.requests == []


@pytest.fixture
def days_later(monkeypatch):
    now = time.time()
    monkeypatch.setattr(replies, "_last_failures", {})
    return lambda days: monkeypatch.setattr(replies, "time", SimpleNamespace(time=lambda: now + days * 24 * 3600))


def test_answers_are_asked_for_again_after_a_month(server, days_later):
    assert named(server, "Neustadt") == [[]]
    server.answer = MadeUpWiki({"Neustadt": "Eine Stadt."})
    days_later(29)
    assert named(server, "Neustadt") == [[]]
    days_later(31)
    assert named(server, "Neustadt") == [[Page("Neustadt", "Eine Stadt.")]]
    server.requests.clear()
    days_later(59)
    assert (named(server, "Neustadt"), server.requests) == ([[Page("Neustadt", "Eine Stadt.")]], [])


def test_old_answers_serve_while_the_server_is_down_which_is_tried_only_once(server, days_later, pauses, caplog):
    named(server, "Quendelheim", "Seiler", wikidata=False)
    server.answer = lambda _: Reply(b"", 503)
    days_later(400)
    assert [page.title for page in named(server, "Quendelheim", wikidata=False)[0]] == ["Quendelheim"]
    server.requests.clear()
    assert [page.title for page in named(server, "Seiler", wikidata=False)[0]] == ["Seiler"]
    assert (server.requests, caplog.text.count("answers of over 30 days ago")) == ([], 1)
    with pytest.raises(InputError, match="HTTP 503"):
        named(server, "Anderswo")
    server.answer = MadeUpWiki()
    days_later(401)
    assert named(server, "Seiler", wikidata=False) == [[]]


def test_an_interrupted_run_asks_only_for_what_is_left(server):
    names = [f"Ort {number}" for number in range(50)]
    server.answer = lambda request: WIKI(request) if len(server.requests) == 1 else Reply(b"", 403)
    with pytest.raises(InputError, match="HTTP 403"):
        named(server, *names)
    done = set(server.requests[0].parameters["titles"].split("|"))
    server.answer = WIKI
    server.requests.clear()
    assert named(server, *names) == [[]] * 50
    assert [done & set(request.parameters["titles"].split("|")) for request in server.requests] == [set()]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(b"<html>Too many requests</html>", 429, {"Retry-After": "18"}),
        Reply({"error": {"code": "maxlag", "info": "Waiting"}}, headers={"Retry-After": "18"}),
    ],
)
def test_it_waits_as_long_as_it_is_told_and_asks_again(server, pauses, reply):
    fail_first(server, reply)
    assert named(server, "Quendelheim") == [[TOWN]]
    assert pauses == [18]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(b"", 429, {"Retry-After": "1"}), "HTTP 429"),
        (Reply(b"", 503), "HTTP 503"),
        (Reply({"error": {"code": "maxlag", "info": "Waiting"}}), "maxlag"),
        (Reply({"error": {"code": "internal_api_error", "info": "Oops"}}), "internal_api_error: Oops"),
        (Reply(b"<html>Welcome</html>"), "api.php"),
        (Reply({"batchcomplete": True}), "no `query`"),
        (Reply({"query": {}, "continue": {"excontinue": 20}}), "circle"),
        (Reply({"query": {"pages": [{"pageid": 1, "ns": 0, "title": "Quendelheim"}]}}), "TextExtracts"),
        (Reply(b'{"query', headers={"Content-Length": "99"}), "broke off"),
    ],
)
def test_a_fault_is_reported_and_never_remembered_as_no_page(server, pauses, reply, cause):
    server.answer = lambda _: reply
    with pytest.raises(InputError, match=cause):
        named(server, "Quendelheim")
    server.answer = WIKI
    assert named(server, "Quendelheim") == [[TOWN]]


def test_a_reply_that_takes_too_long_is_asked_for_again(server, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 1)
    server.answer = lambda request: (time.sleep(1.5 if len(server.requests) == 1 else 0), WIKI(request))[1]
    assert named(server, "Quendelheim") == [[TOWN]]
    assert server.requests[0] == server.requests[1]


def test_requests_name_the_operator_and_release_and_send_maxlag_to_the_wiki_alone(server):
    named(server, "Quendelheim")
    assert all(CONTACT in request.headers["User-Agent"] for request in server.requests)
    assert all(request.headers["User-Agent"].startswith(f"Encyclograph/{RELEASE} ") for request in server.requests)
    lags = {(request.path, request.parameters.get("maxlag")) for request in server.requests}
    assert lags == {("/wiki", "5"), ("/data", None)}


def test_the_rate_limit_counts_for_all_hosts_together(monkeypatch):
    monkeypatch.setattr(client, "REQUESTS_A_MINUTE", 2)
    session = client.new_session(CONTACT)
    session.get_adapter("http://").max_delay = 0.05
    with serving(lambda _: Reply({})) as first, serving(lambda _: Reply({})) as second:
        assert [session.get(server.url).status_code for server in (first, second)] == [200, 200]
        with pytest.raises(OSError, match="Rate limit"):
            session.get(first.url)


def test_long_titles_go_in_batches_that_fit_an_address():
    assert [len(batch) for batch in client.batches(["ά" * 40] * 50)] == [24, 24, 2]


def test_only_a_long_run_gets_a_notice_which_points_to_the_index():
    address = pickle.loads(pickle.dumps(live_location("de", CONTACT, "http://127.0.0.1/{language}/api.php", None)))
    assert (address.api, address.wikidata_api, address.parallel) == ("http://127.0.0.1/de/api.php", None, False)
    assert address.notice(50) is None
    assert "450,000 requests and 38 hours" in address.notice(300_000)
    assert "kg index --download de" in address.notice(300_000)


@pytest.mark.parametrize("contact", [None, "", "me"])
def test_live_needs_a_contact(contact):
    with pytest.raises(InputError, match="--contact"):
        live_location("de", contact, "http://127.0.0.1/api.php", None)


def test_recorded_replies_are_understood(server, shared):
    def recorded(name):
        reply = json.loads((shared / "wikimedia" / "api" / f"{name}.json").read_bytes())
        return Reply({key: value for key, value in reply.items() if key != "continue"})

    fail_first(server, reply := recorded("query-redirect-extract-fv2"))
    [step] = reply.body["query"]["redirects"]
    [[page]] = named(server, step["from"], wikidata=False)
    assert (page.title, page.qid) == (step["to"], reply.body["query"]["pages"][0]["pageprops"]["wikibase_item"])
    assert len(page.text) > 100 and "<" not in page.text

    fail_first(server, reply := recorded("query-disambiguation-fv2"))
    assert named(server, reply.body["query"]["pages"][0]["title"], wikidata=False) == [[]]

    fail_first(server, recorded("wbgetentities-Q6-Q42-P31"))
    items = open_live(server).items(["Q6", "Q42"])
    assert {qid: (item.born, item.died, item.gender) for qid, item in items.items()} == {"Q42": (1952, 2001, "male")}

    fail_first(server, recorded("error-in-http-200"))
    with pytest.raises(InputError, match="Invalid coordinate"):
        named(server, "Anderswo")


def test_an_entity_that_a_large_reply_leaves_out_is_asked_for_again(server):
    def first_only(request):
        return Reply({"entities": dict(list(WIKI(request).body["entities"].items())[:1])})

    server.answer = first_only
    assert set(open_live(server).items(["Q901", "Q902", "Q904", "Q999"])) == {"Q901", "Q902", "Q904"}


def test_an_entity_that_no_reply_holds_is_not_remembered_as_missing(server):
    fail_first(server, Reply({"entities": {}, "warnings": {"result": {"warnings": "This result was truncated"}}}))
    with pytest.raises(InputError, match="says nothing of Q903"):
        open_live(server).items(["Q903"])
    assert open_live(server).items(["Q903"])["Q903"].label == "Siedlung"


def test_a_fault_of_the_search_engine_is_tried_again(server, pauses):
    faults = [Reply({"error": {"code": "cirrussearch-backend-error", "info": "Try later"}})]
    server.answer = lambda request: faults.pop() if faults else WIKI(request)
    assert open_live(server).search([PageQuery(("Stadt",))], 5) == [[TOWN]]
    assert len(pauses) == 1
