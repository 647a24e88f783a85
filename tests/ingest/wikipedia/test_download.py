import bz2
import json
import os
from importlib.metadata import version

import pytest

from ingest.errors import InputError
from ingest.wikipedia.download import download
from tests.servers import Reply, serving

ROOT = "/other/cirrus_search_index/"
PLACE = "index_name%3Ddewiki_content/"


def shard(title):
    document = {"title": title, "namespace": 0, "wiki": "dewiki", "text": os.urandom(200_000).hex()}
    return bz2.compress(f'{{"index": {{"_id": 1}}}}\n{json.dumps(document)}\n'.encode())


SHARDS = {f"dewiki_content-20260104-0000{number}.json.bz2": shard(f"Ort {number}") for number in range(2)}
LISTINGS = {
    ROOT: ["../", "20251228/", "20260104/", "20260111/"],
    f"{ROOT}20260111/{PLACE}": ["dewiki_content-20260111-00000.json.bz2"],
    f"{ROOT}20260104/{PLACE}": [*SHARDS, "_SUCCESS"],
}


def mirror(request):
    if request.path in LISTINGS:
        return Reply("".join(f'<a href="{entry}">{entry}</a>' for entry in LISTINGS[request.path]).encode())
    if not (body := SHARDS.get(request.path.rpartition("/")[2])):
        return Reply(b"", 404)
    return Reply(body[int(request.headers["Range"].removeprefix("bytes=").removesuffix("-")) :], 206)


def breaking(request):
    reply = mirror(request)
    cut = request.path.endswith("00001.json.bz2")
    return Reply(reply.body[:150_000], 206, {"Content-Length": str(len(reply.body))}) if cut else reply


def ignoring_ranges(request):
    return Reply(SHARDS[name]) if (name := request.path.rpartition("/")[2]) else mirror(request)


def test_the_command_indexes_the_newest_finished_dump(run_kg, tmp_path):
    with serving(mirror) as server:
        done = run_kg("index", "--download", "de", "--mirror", server.url, "-o", tmp_path / "index")
    assert done.stdout.startswith("Indexed 2 pages")


def test_every_request_of_a_download_names_the_release_and_the_operator(run_kg, tmp_path):
    with serving(mirror) as server:
        run_kg("index", "--download", "de", "--mirror", server.url, "--contact", "op@example.org", "-o", tmp_path / "i")
    [agent] = {request.headers["User-Agent"] for request in server.requests}
    assert agent.startswith(f"Encyclograph/{version('encyclograph')} (op@example.org) ")


@pytest.mark.parametrize("second_time", [mirror, ignoring_ranges])
def test_a_broken_download_goes_on_where_it_stopped(second_time):
    with serving(breaking) as server:
        with pytest.raises(InputError, match="run the command again"):
            download("de", mirror=server.url)
        server.answer = second_time
        server.requests.clear()
        files = download("de", mirror=server.url)
    assert {file.name: file.read_bytes() for file in files} == SHARDS
    [fetched] = [request for request in server.requests if request.path.endswith(".bz2")]
    assert fetched.headers["Range"] != "bytes=0-"


def test_a_language_without_a_dump_is_named():
    with serving(mirror) as server, pytest.raises(InputError, match="no finished dump of the Wikipedia in xx"):
        download("xx", mirror=server.url)


def test_a_download_that_stopped_between_shards_goes_on_although_a_newer_dump_exists(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    first, second = SHARDS
    with serving(lambda request: Reply(b"", 403) if request.path.endswith(second) else mirror(request)) as server:
        with pytest.raises(InputError, match="403"):
            download("de", mirror=server.url)
        newer = f"{ROOT}20260111/{PLACE}"
        monkeypatch.setitem(LISTINGS, newer, [*LISTINGS[newer], "_SUCCESS"])
        server.answer = mirror
        assert [file.name for file in download("de", mirror=server.url)] == [first, second]
        # With that dump whole, the next run turns to the newer one, which this mirror lacks.
        with pytest.raises(InputError, match="404"):
            download("de", mirror=server.url)


def test_a_dump_that_was_given_up_is_not_preferred_to_a_newer_whole_one(monkeypatch):
    older = [name.replace("20260104", "20251228") for name in SHARDS]
    monkeypatch.setitem(LISTINGS, f"{ROOT}20251228/{PLACE}", [*older, "_SUCCESS"])
    with serving(mirror) as server:
        files = download("de", mirror=server.url)
        files[0].with_name(older[0]).write_bytes(b"BZh")
        assert download("de", mirror=server.url) == files
