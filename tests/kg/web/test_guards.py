import pytest

from ingest.storage.cache import text_digest

DECISION = {"edition": "ladies", "entry": "anker", "choice": "none"}
CHECK = text_digest("Anker Anker, the emblem of hope, holds a ship.")


def decide(client, key=None, **options):
    key = client.application.extensions["site"].form_key if key is None else key
    return client.post("/review/decide", data=DECISION | {"form_key": key, "check": CHECK}, **options).status_code


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1", 200),
        ("[::1]:80", 200),
        ("other.example", 400),
        ("localhost.example", 400),
    ],
)
def test_pages_are_served_under_this_machines_names_only(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "options",
    [
        {"key": ""},
        {"key": "gueßed"},
        {"headers": {"Origin": "http://other.example"}},
        {"headers": {"Origin": "null"}},
        {"headers": {"Sec-Fetch-Site": "same-site"}},
        {"headers": {"X-Forwarded-For": "192.0.2.1"}},
    ],
)
def test_only_its_own_pages_on_this_machine_can_decide(client, corrections, options):
    assert (decide(client, **options), corrections.exists()) == (403, False)
    assert (decide(client, headers={"Origin": "http://localhost"}), corrections.exists()) == (303, True)


@pytest.mark.parametrize("settings", [{"host": "0.0.0.0"}, {"allowed_hosts": ("lexica.example",)}])
def test_review_is_off_where_others_can_reach_it(workbench, world, corrections, settings):
    with workbench(world, **settings) as client:
        assert client.page("/review", 403).xpath("//h1/text()") == ["Review is off"]
        assert "Correct the link" not in client.page("/concept/Q60").text_content()
        assert (decide(client), corrections.exists()) == (403, False)


def test_a_token_turns_review_on_for_those_who_give_it(workbench, world):
    with workbench(world, host="0.0.0.0", allowed_hosts=("Lexica.example",), token="sésame") as client:
        assert client.get("/", headers={"Host": "lexica.example"}).status_code == 200
        form = dict(client.page("/review", 403).forms[1].form_values())
        for token, status in (("", 403), ("sesame", 403), ("sésame", 303)):
            assert client.post("/review/unlock", data=form | {"token": token}).status_code == status
            assert decide(client) == status


def test_a_page_may_load_nothing_from_elsewhere(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert {source for rule in policy.split("; ") for source in rule.split()[1:]} == {"'none'", "'self'"}
    assert "default-src 'none'" in policy


def test_a_font_address_gives_only_fonts(client):
    assert client.get("/fonts/serif/SourceSerifPro-Regular.otf").data.startswith(b"OTTO")
    assert client.get("/fonts/serif/..%2F__init__.py").status_code == 404
