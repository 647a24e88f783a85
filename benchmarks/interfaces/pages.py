"""Each route of the workbench, with the work of the server's workers. Forms are sent as their pages fill them in."""

import json
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from urllib.parse import urlencode

import lxml.html
from flask import Flask
from flask.testing import FlaskClient
from werkzeug.routing import Rule
from werkzeug.test import TestResponse

from benchmarks.interfaces.calls import HEADWORDS, required_arguments
from benchmarks.interfaces.jobs import ARTICLE, SEARCHED, WORD, Job, NotTimed, Workspace
from kg.graph.graph import Graph
from kg.graph.queries.named import named_query
from kg.web.app import create_app
from kg.web.guards import NAME_COOKIE
from kg.web.site import ServerSettings, Site

FILES = ("static", "font", "sparql.ace")
"""These routes send files that are the same for any graph."""
VISITS = {
    "search.results": [f"/search?q={SEARCHED}", f"/search?q={SEARCHED}&format=csv", "/search?q=Bosnja"],
    "search.as_you_type": ["/search.json?q=bo"],
    "search.lines_as_you_type": [f"/search/lines.json?q={SEARCHED}"],
    "overview.save": ["/overview/changes.svg", "/overview/places.csv"],
    "map.coast": ["/map/shorelines-coarse.json"],
    "questions.question": [
        *("/questions/articles", "/questions/articles?sort=headword&page=2", "/questions/articles?format=csv"),
        *("/questions/field", f"/questions/concept?{urlencode(required_arguments(named_query('concept')))}"),
    ],
    "review.reading": ["/review/reading?{key}"],
    "audit.show": ["/review/audit/links"],
    "sparql.endpoint": ["/sparql", f"/sparql?{urlencode({'query': HEADWORDS})}"],
    "reconciliation.endpoint": ["/reconcile?{queries}"],
    "reconciliation.suggest_entity": ["/reconcile/suggest/entity?prefix=bo"],
    "reconciliation.view": ["/reconcile/view?{entity}"],
    "reconciliation.preview": ["/reconcile/preview?{entity}"],
    "resources.contents": ["/contents?edition=Sample-1810&headword=M"],
    "resources.resolve": ["/{word}", "/{concept}", "/{article}", "/edition/Sample-1810"],
}
"""A route that is not named here is asked for without arguments."""
FORMS = {
    "admission.unlock": "/review/name",
    "review.decide": "/review",
    "review.skip": "/review",
    "review.overrule": "/review/reading?{key}",
    "review.undo": "/review",
    "review.withdraw": "/review/decisions",
    "audit.begin": "/review/audit",
    "audit.judge": "/review/audit/links",
    "sparql.for_spreadsheet": "/sparql",
}
"""Each of these routes takes a form of that page."""


def jobs(workspace: Workspace) -> Iterator[Job]:
    with closing(Site(workspace.graph, ServerSettings())) as site:
        app = create_app(site)
        client = app.test_client()
        client.set_cookie(NAME_COOKIE, "Benchmark")
        places = _places(Graph(workspace.graph), client)
        for rule in routes(app):
            if "GET" not in (rule.methods or ()):
                yield _form_job(client, rule, places)
                continue
            for visit in VISITS.get(rule.endpoint, [rule.rule]):
                name, run = f"page {visit.partition('query=')[0]}", partial(_get, client, visit.format(**places))
                yield Job(name, run)
                yield Job(f"{name}, again", run, is_repeatable=True)


def routes(app: Flask) -> list[Rule]:
    return [rule for rule in app.url_map.iter_rules() if rule.endpoint not in FILES]


def _places(graph: Graph, client: FlaskClient) -> dict[str, str]:
    (cited,) = graph.query("citation", article=ARTICLE)
    article = cited["article"]
    query = """SELECT ?concept ?word ?entry { ?article lexicog:subComponent ?division ; dcterms:identifier ?entry .
        ?division kg:concept ?concept ; lexicog:describes/^ontolex:sense ?word }"""
    row = next(iter(graph.query(query, article=article)))
    places = {name: iri.removeprefix(graph.iris.base) for name, iri in (row | {"article": article}).items()}
    queries = urlencode({"queries": json.dumps({"q": {"query": WORD}})})
    entity, *_ = client.get(f"/reconcile?{queries}").get_json()["q"]["result"]
    key = urlencode({"edition": ARTICLE.partition("/")[0], "entry": row["entry"]})
    return places | {"key": key, "queries": queries, "entity": urlencode({"id": entity["id"]})}


def _form_job(client: FlaskClient, rule: Rule, places: dict[str, str]) -> Job:
    def submit() -> int:
        if rule.endpoint not in FORMS:
            raise NotTimed("add the page that has its form to FORMS")
        page = _page(client, FORMS[rule.endpoint].format(**places))
        if rule.endpoint == "review.undo":
            page = _press(client, page, "decide")
        return len(_press(client, page, rule.rule.rpartition("/")[2]).data)

    return Job(f"form {rule.endpoint}, with its page", submit)


def _press(client: FlaskClient, page: TestResponse, action: str) -> TestResponse:
    """Press the first button that leads to the action and needs nothing typed."""
    for button in lxml.html.fromstring(page.text).xpath("//form//button[not(@disabled)]"):
        (form,) = button.xpath("ancestor::form")
        address = button.get("formaction") or form.get("action", "")
        if address.rpartition("/")[2] == action:
            fields = dict(form.form_values()) | {button.get("name", "pressed"): button.get("value", "")}
            if (reply := client.post(address, data=fields, follow_redirects=True)).status_code < 400:
                return reply
    raise NotTimed("its page has no such form that is taken")


def _get(client: FlaskClient, address: str) -> int:
    if "<" in address:
        raise NotTimed("add an address to VISITS")
    return len(_page(client, address).data)


def _page(client: FlaskClient, address: str) -> TestResponse:
    while (reply := client.get(address, headers={"Accept": "text/html"}, follow_redirects=True)).status_code == 202:
        pass
    if reply.status_code >= 400:
        raise NotTimed(f"it answered {reply.status}")
    return reply
