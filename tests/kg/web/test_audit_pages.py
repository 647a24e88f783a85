import pytest

import kg
from kg.graph.store.folder import AUDITS

DRAW = "//section[@id='{}']//button"


@pytest.fixture(autouse=True)
def audits(world):
    yield world / AUDITS
    (world / AUDITS).unlink(missing_ok=True)


def verdict(answer):
    return f"//button[@value='{answer}']"


def test_a_sample_is_drawn_and_walked_through_to_its_rate(client, world, corrections):
    client.submit("/review/audit", DRAW.format("links"), size="3")
    seen = []
    for answer in ("right", "wrong", "cannot tell"):
        seen += client.texts("/review/audit/links", "//h1/a")
        client.submit("/review/audit/links", verdict(answer), comment="=1+1")
    assert seen == [finding.headword for finding in kg.open(world).audit("links").findings]
    (result,) = client.texts("/review/audit/links", "//p[@class='result']")
    assert result.endswith("Of 2 judged, 1 is wrong: 50.0% (95% interval: 9.5% to 90.5%).")
    assert ",wrong,Ada,'=1+1" in client.get("/review/audit/links?format=csv").text
    assert not corrections.exists()

    client.submit("/review/audit/links?position=2", verdict("right"))
    assert kg.open(world).audit("links").rates[0].share_wrong == 0


def test_each_finding_is_shown_with_its_evidence_and_without_its_confidence(client, world):
    def page_of(subject, headword):
        headwords = [finding.headword for finding in kg.open(world).audit(subject).findings]
        return f"/review/audit/{subject}?position={headwords.index(headword) + 1}"

    (link,) = client.texts(page_of("links", "Anker"), "//main")
    assert "the emblem of hope" in link and "keeps a vessel from drifting" in link and "55" not in link
    assert client.texts(page_of("statements", "NEW YORK"), "//mark") == ["NEW YORK. See America."]
    assert "NEW-YORCK" in client.texts(page_of("changes", "ZEBRA"), "//p[@class='excerpt']/a")


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"form_key": "stale"}, 403), ({"fingerprint": "of another text"}, 409), ({"answer": "?"}, 400)],
)
def test_a_verdict_from_a_stale_or_foreign_form_is_not_saved(client, world, fields, status):
    kg.open(world).audit("links")
    reply = client.submit("/review/audit/links", verdict("right"), **fields)
    assert (reply.status_code, "Nothing was saved" in reply.text) == (status, True)
    assert kg.open(world).audit("links").rates[0].judged == 0


def test_where_review_is_off_the_rates_can_be_read_but_nothing_judged(workbench, world):
    audit = kg.open(world).audit("links")
    with workbench(world, host="0.0.0.0") as public:
        assert "A random sample of 9" in public.texts("/review/audit", "//p[@class='result']")[0]
        form_key = public.application.extensions["site"].form_key
        fields = {"form_key": form_key, "fingerprint": audit.findings[0].fingerprint, "answer": "right"}
        assert public.post("/review/audit/links/judge", data=fields).status_code == 403
        assert public.post("/review/audit/links/draw", data=fields | {"size": 1, "seed": 1}).status_code == 403


def test_the_form_keeps_a_sample_to_an_edition_and_a_property(client):
    client.submit("/review/audit", DRAW.format("statements"), edition="ladies", property="kind")
    client.submit("/review/audit", DRAW.format("statements"), size="2")
    (result,) = client.texts("/review/audit", "//p[@class='result']")
    assert "2 of the graph's 3 statements of the property kind in ladies" in result
