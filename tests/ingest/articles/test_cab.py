import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import pairwise
from threading import Thread
from urllib.parse import parse_qs

import pytest

from ingest.articles import cab, understand
from ingest.errors import InputError
from ingest.records import Edition, Entry

FORMS = {"Zwehle": "Zwille", "itzo": "jetzt", "Theil": "Anteil"}
ENTRIES = [Entry("a", "ZWEHLE", "ein Theil, itzo selten."), Entry("b", "Towel", "itzo", language="en")]


class Cab(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/moved":
            return self.reply(301, "", Location="/query")
        words = parse_qs(body.decode())["qd"][0].split()
        self.server.asked.append((time.time(), words))
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        rows = "".join(f"{word}\t{word}\t{FORMS.get(word, word)}\tNN\t{word}\n\n" for word in words)
        return self.reply(status, "<html>" if self.path == "/page" else f"%% comment\n{rows}")

    def reply(self, status, text, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    monkeypatch.setattr(cab, "PAUSE", 0.1)
    with HTTPServer(("127.0.0.1", 0), Cab) as server:
        server.asked, server.statuses, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def articles():
    return understand(ENTRIES, Edition("work", "Work", "de"))


@pytest.mark.parametrize("path", ["/query", "/moved"])
def test_german_articles_take_the_servers_forms(server, articles, path):
    german, english = cab.modernise_with_cab(articles, server.url + path)
    (division,) = german.divisions
    assert (division.word, division.names) == ("Zwille", ("Zwehle", "Zwille"))
    assert division.opening == "ein Anteil, jetzt selten."
    assert (german.text, english) == (articles[0].text, articles[1])


def test_requests_are_small_and_spaced(server, articles, monkeypatch):
    monkeypatch.setattr(cab, "MAX_REQUEST", 25)
    cab.modernise_with_cab(articles, server.url)
    assert [len(words) for _, words in server.asked] == [2, 2, 1]
    assert all(later - earlier > 0.09 for (earlier, _), (later, _) in pairwise(server.asked))


def test_no_word_is_asked_for_again_once_answered_even_after_a_failure(server, articles, monkeypatch):
    monkeypatch.setattr(cab, "MAX_REQUEST", 25)
    server.statuses = [200, 503]
    with pytest.raises(InputError, match="HTTP 503"):
        cab.modernise_with_cab(articles, server.url)
    assert cab.modernise_with_cab(articles, server.url) == cab.modernise_with_cab(articles, server.url)
    first, failed, again, _ = (words for _, words in server.asked)
    assert failed == again != first


def test_another_kind_of_page_is_an_error(server, articles):
    with pytest.raises(InputError, match="does not answer like CAB"):
        cab.modernise_with_cab(articles, server.url + "/page")
