"""Servers on loopback, for what a real MediaWiki cannot show: page properties, Wikidata and faults."""

import json
import threading
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

MAX_VALUES = 50
MAX_EXTRACTS = 20


@dataclass
class Request:
    path: str
    parameters: dict[str, str]
    headers: dict[str, str]


@dataclass
class Reply:
    body: bytes | dict
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Server:
    answer: Callable[[Request], Reply]
    url: str = ""
    requests: list[Request] = field(default_factory=list)


@contextmanager
def serving(answer):
    server = Server(answer)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            server.requests.append(request := Request(url.path, dict(parse_qsl(url.query)), dict(self.headers)))
            reply = server.answer(request)
            body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            self.send_response(reply.status)
            for name, value in ({"Content-Length": str(len(body))} | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        server.url = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            http.shutdown()


def entity(qid, label, title=None, aliases=(), **claims):
    """A Wikidata item in German. A claim's value is a list of item ids or of raw values."""

    def statement(value):
        value = {"id": value} if isinstance(value, str) and value.startswith("Q") else value
        return {"rank": "normal", "mainsnak": {"snaktype": "value", "datavalue": {"value": value}}}

    return {
        "type": "item",
        "id": qid,
        "labels": {"de": {"value": label}},
        "aliases": {"de": [{"value": alias} for alias in aliases]},
        "sitelinks": {"dewiki": {"title": title}} if title else [],
        "claims": {prop: [statement(value) for value in values] for prop, values in claims.items()},
    }


@dataclass
class MadeUpWiki:
    """Answers as the APIs of Wikipedia and Wikidata do. Its replies are constructed, not recorded."""

    leads: dict[str, str] = field(default_factory=dict)
    lists: dict[str, str] = field(default_factory=dict)
    """The wikitext of disambiguation pages."""
    redirects: dict[str, str] = field(default_factory=dict)
    entities: list[dict] = field(default_factory=list)

    def __post_init__(self):
        self._items = {item["id"]: item for item in self.entities}
        self._qids = {item["sitelinks"]["dewiki"]["title"]: item["id"] for item in self.entities if item["sitelinks"]}

    def __call__(self, request):
        asked = request.parameters
        values = (asked.get("titles") or asked.get("ids") or "").split("|")
        if len(values) > MAX_VALUES:
            return Reply({"error": {"code": "toomanyvalues", "info": "The limit is 50."}})
        if asked["action"] == "wbgetentities":
            return Reply({"entities": {qid: self._items.get(qid, {"id": qid, "missing": ""}) for qid in values}})
        if asked["action"] == "wbsearchentities":
            named = (item for item in self.entities if {"value": asked["search"]} in item["aliases"]["de"])
            return Reply({"search": [{"id": item["id"]} for item in named]})
        if "srsearch" in asked:
            hits = [{"title": title} for title, lead in self.leads.items() if asked["srsearch"] in lead.lower()]
            return Reply({"query": {"search": hits[: int(asked["srlimit"])]}})
        return Reply(self._query(values, int(asked.get("excontinue", 0))))

    def _query(self, titles, offset):
        steps = [(title, *self.redirects[title].partition("#")) for title in titles if title in self.redirects]
        followed = [{"from": start, "to": end, "tofragment": section} for start, end, _, section in steps]
        ends = sorted({*titles, *(step["to"] for step in followed)} - self.redirects.keys())
        pages = [self._page(title, first=not offset) for title in ends]
        existing = [page for page in pages if "pageid" in page]
        for page in existing[offset : offset + MAX_EXTRACTS]:
            page["extract"] = f"<p>{self.leads.get(page['title'], '')}</p>"
        more = {"continue": {"excontinue": offset + MAX_EXTRACTS}} if len(existing) > offset + MAX_EXTRACTS else {}
        return {"query": {"redirects": followed, "pages": pages}} | more

    def _page(self, title, first):
        if title not in self.leads and title not in self.lists:
            return {"ns": 0, "title": title, "missing": True}
        page = {"ns": 0, "title": title, "pageid": 1}
        if first:
            page["pageprops"] = {"wikibase_item": self._qids[title]} if title in self._qids else {}
            targets = {start: end.partition("#") for start, end in self.redirects.items()}
            page["redirects"] = [{"title": start, "fragment": to[2]} for start, to in targets.items() if to[0] == title]
            if title in self.lists:
                page["pageprops"]["disambiguation"] = ""
                page["revisions"] = [{"slots": {"main": {"content": self.lists[title]}}}]
        return page
