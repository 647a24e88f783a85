"""Review in Chromium: alone, with a colleague, and behind a proxy with HTTPS."""

import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from align.records import Candidate
from ingest.records import Target
from ingest.tables.correction_log import read_corrections
from kg.graph.writer import write_graph

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
PROXY = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}/body; proxy_temp_path {folder}/proxy; fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi; scgi_temp_path {folder}/scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;
        location / {{ proxy_pass {upstream}; {headers} }}
    }}
}}
"""
FORWARDING = "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $remote_addr;"

expect.set_options(timeout=30_000)


@pytest.fixture
def visitor(browser):
    """Open a browser of its own for each person. An error in a script fails the test."""
    errors = []
    with ExitStack() as stack:

        def open_page(url):
            page = stack.enter_context(browser.new_context(base_url=url, ignore_https_errors=True)).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            return page

        yield open_page
    assert errors == []


@pytest.fixture
def url(serve):
    with serve() as server:
        yield server.url


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def begin(page, name):
    page.goto("review")
    page.get_by_label("Your name").fill(name)
    press(page, "Enter")
    return page


def standing(file):
    return [(row.author, row.subject.key.entry, row.label) for row in read_corrections(file) if not row.withdrawn]


def test_links_are_decided_skipped_and_undone_by_keyboard(visitor, url, corrections):
    page = begin(visitor(url), "Ada")
    press(page, "2")
    expect(page.get_by_role("status")).to_contain_text("Saved: Anker is about Anchor plate.")
    assert standing(corrections) == [("Ada", "anker", "Anchor plate")]
    press(page, "s")
    expect(page.locator("h1")).to_have_text("That was the last one")
    press(page, "u")
    expect(page.locator("h1")).to_have_text("Anker")
    assert standing(corrections) == []


def test_keys_typed_into_a_field_decide_nothing(visitor, url, corrections):
    page = begin(visitor(url), "Ada")
    page.keyboard.type("cno 1\noWin 1")
    press(page, "Enter")
    assert not corrections.exists()
    press(page, "1")
    assert standing(corrections) == [("Ada", "anker", "Win 1")]


def test_two_reviewers_get_different_links_and_see_where_they_differ(visitor, url, corrections):
    ada, ben = begin(visitor(url), "Ada"), begin(visitor(url), "Ben")
    assert [page.locator("h1").inner_text() for page in (ada, ben)] == ["Anker", "NEW YORK"]
    ben.goto("review?edition=ladies&entry=anker")
    expect(ben.get_by_text("Ada is looking at this link too")).to_be_visible()
    press(ada, "1")
    press(ben, "2")
    expect(ben.get_by_role("status")).to_contain_text("It overrules Ada")
    assert standing(corrections) == [("Ada", "anker", "Anchor"), ("Ben", "anker", "Anchor plate")]
    ada.reload()
    expect(ada.get_by_role("link", name="1 conflict")).to_be_visible()
    press(ada, "u")
    assert standing(corrections) == [("Ben", "anker", "Anchor plate")]


def test_a_slow_double_click_does_not_decide_the_next_link(visitor, url, corrections):
    page = begin(visitor(url), "Ada")
    press(page, "w")
    press(page, "u")  # Now this page and the next have their buttons in the same places.
    box = page.locator("[data-key='1']").bounding_box()
    place = box["x"] + 100, box["y"] + box["height"] - 10
    with page.expect_navigation(wait_until="domcontentloaded"):
        page.mouse.click(*place)
    page.mouse.click(*place)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button').name", place) == "choice"
    page.wait_for_timeout(1500)
    assert standing(corrections) == [("Ada", "anker", "Anchor")]
    with page.expect_navigation():
        page.mouse.click(*place)
    assert len(standing(corrections)) == 2


@pytest.mark.parametrize("width", [1200, 400])
def test_the_article_stays_in_view_beside_nine_candidates(visitor, serve, contents, tmp_path, width):
    nine = tuple(Candidate(Target("en", f"Anchor {number}"), 0.1) for number in range(9))
    links = [replace(link, candidates=nine) for link in contents.alignment.links]
    write_graph(replace(contents, alignment=replace(contents.alignment, links=links)), tmp_path / "graph")
    with serve(folder=tmp_path / "graph") as server:
        page = begin(visitor(server.url), "Ada")
        page.set_viewport_size({"width": width, "height": 500})
        page.get_by_role("button", name="Find articles").scroll_into_view_if_needed()
        assert page.evaluate("scrollY") > 200
        expect(page.locator("article .text")).to_be_in_viewport(ratio=1)


@pytest.fixture(params=["", FORWARDING], ids=["bare", "forwarding"])
def proxied(request, serve, tmp_path):
    if not NGINX:
        pytest.skip("nginx is not installed")
    certificate = ["-subj", "/CN=localhost", "-keyout", tmp_path / "key.pem", "-out", tmp_path / "cert.pem"]
    subprocess.run(
        ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", *certificate], capture_output=True, check=True
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serve("--token", "sésame") as server:
        settings = PROXY.format(folder=tmp_path, port=port, upstream=server.url.rstrip("/"), headers=request.param)
        (tmp_path / "nginx.conf").write_text(settings, encoding="utf-8")
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
            try:
                while nginx.poll() is None:
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.05)
                yield f"https://127.0.0.1:{port}/"
            finally:
                nginx.terminate()


def test_behind_https_the_token_leads_on_to_the_article_that_was_asked_for(visitor, proxied, corrections):
    page = visitor(proxied)
    page.goto("article/first/aar")
    page.get_by_role("link", name="Correct the link").click()
    page.get_by_label("Your name").fill("Ada")
    for token, heading in (("sesame", "Review needs the token"), ("sésame", "AAR")):
        page.get_by_label("Token").fill(token)
        press(page, "Enter")
        expect(page.locator("h1")).to_have_text(heading)
    press(page, "n")
    assert page.url.startswith(proxied)
    assert standing(corrections) == [("Ada", "aar", "")]
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True, True]
    assert visitor(proxied).goto("review").status == 403
