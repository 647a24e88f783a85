"""The small world of the graph's tests, behind the application and behind a running `kg serve`."""

import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass

import lxml.html
import pytest
from flask.testing import FlaskClient
from playwright.sync_api import sync_playwright

from kg.graph.store.folder import CORRECTIONS
from kg.graph.writer import write_graph
from kg.web.app import create_app
from kg.web.guards import NAME_COOKIE
from kg.web.site import ServerSettings, Site
from tests.kg.graph.conftest import contents  # noqa: F401


class Reader(FlaskClient):
    """Asks for pages as a browser does."""

    def named(self, reviewer):
        self.set_cookie(NAME_COOKIE, reviewer)
        return self

    def colleague(self, reviewer):
        return self.application.test_client().named(reviewer)

    def page(self, address, status=200, **options):
        while (
            reply := self.get(address, headers={"Accept": "text/html"}, follow_redirects=True, **options)
        ).status_code == 202:
            pass
        assert reply.status_code == status, reply.text
        return lxml.html.fromstring(reply.text)

    def texts(self, address, path):
        return [" ".join(node.text_content().split()) for node in self.page(address).xpath(path)]

    def submit(self, address, button, **fields):
        """Press a button of the page, as found by its XPath, and return the reply."""
        (pressed,) = self.page(address).xpath(button)
        (form,) = pressed.xpath("ancestor::form")
        data = dict(form.form_values()) | {pressed.get("name", "pressed"): pressed.get("value", "")} | fields
        return self.post(pressed.get("formaction") or form.action, data=data)


@dataclass
class Server:
    url: str
    process: subprocess.Popen


@pytest.fixture(scope="session")
def workbench():
    """Open an application on a folder."""

    @contextmanager
    def open_on(folder, reviewer="Ada", **settings):
        with closing(Site(folder, ServerSettings(**settings))) as site:
            app = create_app(site)
            app.testing, app.test_client_class = True, Reader
            yield app.test_client().named(reviewer)

    return open_on


@pytest.fixture(scope="session")
def world(contents, tmp_path_factory):  # noqa: F811
    write_graph(contents, place := tmp_path_factory.mktemp("workbench") / "graph")
    return place


@pytest.fixture(autouse=True)
def corrections(world):
    """Every test starts without decisions."""
    yield world / CORRECTIONS
    (world / CORRECTIONS).unlink(missing_ok=True)


@pytest.fixture(scope="session")
def client(workbench, world):
    with workbench(world) as client:
        yield client


@pytest.fixture(scope="session")
def serve(world):
    """Run the command on a free port."""

    @contextmanager
    def run(*options, folder=world):
        command = [sys.executable, "-m", "kg", "serve", folder, "--port", "0", *options]
        environment = os.environ | {"KG_REVIEW_TOKEN": ""}
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
            try:
                yield Server(process.stdout.readline().strip(), process)
            finally:
                process.kill()

    return run


@pytest.fixture(scope="session")
def server(serve):
    with serve("--timeout", "3") as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser
