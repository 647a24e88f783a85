"""The checks of form follow version 0.2 of the Reconciliation Service API."""

import json
from urllib.parse import quote

import pytest

from ingest.errors import InputError
from kg.web.origins import read_origin

OPENREFINE = "http://127.0.0.1:3333"


def check_entity(entity, types):
    assert isinstance(entity["id"], str) and isinstance(entity["name"], str) and entity["id"] and entity["name"]
    assert isinstance(entity["description"], str)
    assert all(set(each) == {"id", "name"} for each in entity[types])


def candidates(client, query):
    query = {"query": query} if isinstance(query, str) else query
    (result,) = client.post("/reconcile", data={"queries": json.dumps({"q0": query})}).json["q0"].values()
    for candidate in result:
        check_entity(candidate, "type")
        assert isinstance(candidate["score"], float) and isinstance(candidate["match"], bool)
    assert result == sorted(result, key=lambda candidate: -candidate["score"])
    return result


def matched(client, query):
    return [candidate["id"] for candidate in candidates(client, query) if candidate["match"]]


def test_every_address_in_the_manifest_answers(client):
    manifest = client.get("/reconcile").json
    assert manifest["versions"] == ["0.2"] and manifest["name"]
    assert manifest["identifierSpace"] == "https://encyclograph.example/concept/"
    assert manifest["schemaSpace"].endswith("#LexicalConcept")
    (plate,) = matched(client, "Anchor plate")
    for page in ("view", "preview"):
        address = manifest[page]["url"].replace("{{id}}", quote(plate, safe=""))
        assert "A tie in a wall" in client.page(address).text_content()
    assert all(isinstance(manifest["preview"][side], int) for side in ("width", "height"))
    for what, prefix, first in (
        ("entity", "zeb", "ZEBRA"),
        ("type", "loc", "Location"),
        ("property", "died", "Stated: died"),
    ):
        service = manifest["suggest"][what]
        reply = client.get(service["service_url"] + service["service_path"], query_string={"prefix": prefix})
        assert reply.json["result"][0]["name"] == first
    proposals = manifest["extend"]["propose_properties"]
    reply = client.get(proposals["service_url"] + proposals["service_path"] + "?type=person&limit=1").json
    assert reply == {"type": "person", "limit": 1, "properties": [{"id": "wikidata", "name": "Wikidata id"}]}


@pytest.mark.parametrize("name", ["New-Yorck", " new york ", "New York City", "Q60", "first/york.1"])
def test_old_and_new_names_and_ids_match(client, name):
    assert matched(client, name) == ["Q60"]


def test_a_name_matches_in_either_order(client):
    assert matched(client, "Clara Abel") == matched(client, "Abel, Clara") == ["ladies/abel.1"]


@pytest.mark.parametrize(("name", "first"), [("Zebrra", "ZEBRA"), ("C. Abel", "Clara Abel"), ("Adam (Arras)", "Adam")])
def test_a_near_or_partial_name_is_offered_but_is_no_match(client, name, first):
    best = candidates(client, name)[0]
    assert (best["name"], best["match"]) == (first, False)


def test_a_title_of_one_sense_does_not_bring_the_others(client):
    assert len(candidates(client, "anchor")) == 3
    assert len(candidates(client, "Anchor plate")) == 1


@pytest.mark.parametrize("born", [1700, "1700-03-01", "1.3.1700", "1 March 1700", "March 1, 1700", [1699, "c. 1700"]])
def test_namesakes_match_only_when_a_property_tells_them_apart(client, born):
    assert matched(client, "Adam") == []
    assert matched(client, {"query": "Adam", "properties": [{"pid": "born", "v": born}]}) == ["ladies/Adam%201.1"]


def test_what_contradicts_a_candidate_keeps_it_from_matching(client):
    assert matched(client, {"query": "Aar", "type": ["location"]}) == ["Q1675"]
    assert matched(client, {"query": "Aar", "type": "person"}) == []
    for land, expected in (("America", ["Q60"]), ("Yorkshire", [])):
        stated = [{"pid": "located_in", "v": {"id": "Q0", "name": land}}]
        assert matched(client, {"query": "New York", "properties": stated}) == expected


def test_a_query_may_have_only_properties_or_a_limit_and_may_come_by_get(client):
    assert [each["name"] for each in candidates(client, {"properties": [{"pid": "born", "v": "1700"}]})] == ["Adam"]
    batch = {"a": {"query": "Adam", "limit": 1}, "b": {"query": ""}, "c": {"query": "x" * 5000}}
    reply = client.get("/reconcile", query_string={"queries": json.dumps(batch)}).json
    assert {key: len(each["result"]) for key, each in reply.items()} == {"a": 1, "b": 0, "c": 0}


def test_suggestions_go_on_from_the_cursor(client):
    whole, rest = (client.get(f"/reconcile/suggest/entity?prefix=a&cursor={n}").json["result"] for n in (0, 8))
    assert len(whole) == 10 and rest[:2] == whole[8:]
    check_entity(whole[0], "notable")


def test_columns_can_be_added_from_matched_concepts(client):
    asked = {"ids": ["Q1675", "gone"], "properties": [{"id": "wikipedia"}, {"id": "latitude"}]}
    reply = client.post("/reconcile", data={"extend": json.dumps(asked)}).json
    assert [column["id"] for column in reply["meta"]] == ["wikipedia", "latitude"]
    assert reply["rows"] == {
        "Q1675": {"wikipedia": [{"str": "Aare"}], "latitude": [{"float": 47.5}]},
        "gone": {"wikipedia": [], "latitude": []},
    }


@pytest.mark.parametrize(
    ("queries", "status", "cause"),
    [
        ("{", 400, "`queries` cannot be read"),
        ('{"q7": {}}', 400, "'q7' cannot be read: it needs a `query`"),
        ('{"q": {"query": "Aar", "limit": 0}}', 400, "limit"),
        ('{"q": {"query": "Aar", "properties": [{"pid": "P31", "v": 1}]}}', 400, "no property 'P31'"),
        (json.dumps({number: {"query": "Aar"} for number in range(1001)}), 413, "at most 1,000"),
    ],
    ids=["syntax", "empty", "limit", "property", "size"],
)
def test_a_bad_batch_is_refused_with_its_cause(client, queries, status, cause):
    reply = client.post("/reconcile", data={"queries": queries})
    assert reply.status_code == status and cause in reply.text


def test_only_openrefine_may_read_the_service_from_a_page_and_nothing_else_with_it(client):
    def allowed(address, origin):
        return client.get(address, headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")

    for address in ("/reconcile", "/reconcile/suggest/entity?prefix=a", "/reconcile/preview?id=Q60"):
        assert allowed(address, OPENREFINE) == OPENREFINE
        assert {allowed(address, other) for other in ("https://site.example", "null", f"{OPENREFINE}3")} == {None}
    assert {allowed(address, OPENREFINE) for address in ("/", "/review", "/reconcile/../sparql")} == {None}
    assert client.get("/reconcile?callback=steal").json["versions"] == ["0.2"]
    policy = client.get("/reconcile/preview?id=Q60").headers["Content-Security-Policy"]
    assert policy.endswith(f"frame-ancestors {OPENREFINE} http://localhost:3333")
    assert client.get("/").headers["Content-Security-Policy"].endswith("frame-ancestors 'none'")


def test_another_origin_can_be_named_but_never_all(workbench, world):
    with workbench(world, allowed_origins=(read_origin("HTTPS://Refine.example:443/"),)) as client:
        for origin, expected in (("https://refine.example", True), (OPENREFINE, False)):
            assert (
                "Access-Control-Allow-Origin" in client.get("/reconcile", headers={"Origin": origin}).headers
            ) == expected
    with pytest.raises(InputError, match="not one site's address"):
        read_origin("*")
