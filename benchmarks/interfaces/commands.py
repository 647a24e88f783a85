"""Each command, as a whole process with its workers."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import kg
from benchmarks.interfaces.jobs import ARTICLE, SEARCHED, WORD, Job, NotTimed, Workspace
from benchmarks.shared import SETS
from ingest.storage.cache import cache_folder
from ingest.storage.files import write_tsv
from kg.cli import COMMANDS, GROUPS
from kg.graph.store.folder import GRAPH
from kg.web import summaries

BASE = "https://example.org/benchmark/"
PAGES = SETS / "en" / "pages.jsonl"
USES = {
    "demo": ["-o {output}"],
    "inspect": ["{corpus}/tei"],
    "index": ["{corpus}/pages.jsonl --language en -o {output}"],
    "build": ["{corpus}/tei --wikipedia {pages} -o {output}"],
    "show": [f"{{graph}} {WORD}"],
    "search": [f"{{graph}} {SEARCHED}", f"{{graph}} {SEARCHED} --format csv"],
    "query": ["{graph} editions", *(f"{{graph}} articles --format {name}" for name in ("table", "csv", "json"))],
    "explain": [f"{{graph}} {ARTICLE}"],
    "correct": [f"{{graph}} {ARTICLE} --no-match --author Benchmark", "{graph} --list"],
    "serve": ["{graph} --port 0"],
    "export": ["{graph} -o {output}.ttl"],
    "publish": ["{graph} {store}"],
    "audit": ["{graph} links", "{graph} statements", "{graph} changes"],
    "senses": ["{corpus}/usages.tsv -o {scratch}/senses.tsv"],
    "evaluate links": ["{graph} {corpus}/links.tsv"],
    "evaluate pairs": ["{graph} {corpus}/pairs.tsv"],
    "evaluate senses": ["{corpus}/usages.tsv {corpus}/usages.tsv"],
    "evaluate statements": ["{graph} {corpus}/statements.tsv"],
    "train linker": ["{corpus}/tei --wikipedia {pages} --gold {corpus}/links.tsv -o {output}.json"],
    "train kinds": ["{kinds} {corpus}/tei -o {output}.json"],
    "train senses": ["{corpus}/usages.tsv -o {output}.json"],
    "cache": [""],
}
ELSEWHERE = {"train tsdae": "it runs for as many steps as are asked for; see benchmarks.tsdae"}


def command_names() -> list[str]:
    grouped = [f"{group} {member}" for group, (_, members) in GROUPS.items() for member in members]
    return [name for name in COMMANDS if name not in GROUPS] + grouped


def jobs(workspace: Workspace) -> Iterator[Job]:
    for name in command_names():
        uses = USES.get(name, [""])
        for use in uses:
            label = use.replace("{graph}", "") if len(uses) > 1 else ""
            yield Job(" ".join(f"kg {name} {label}".split()), partial(_run, workspace, name, use))


def _run(workspace: Workspace, name: str, use: str) -> int:
    """Run a command, and count the bytes that it prints and writes."""
    if name not in USES:
        raise NotTimed(ELSEWHERE.get(name, "add its arguments to USES"))
    scratch = workspace.scratch / "-".join([name, str(USES[name].index(use))])
    scratch.mkdir()
    places = {"corpus": workspace.corpus, "graph": workspace.graph, "pages": PAGES, "scratch": scratch}
    with ExitStack() as stack:
        store = stack.enter_context(_oxigraph()) if "{store}" in use else ""
        kinds = _write_kinds(workspace) if "{kinds}" in use else ""
        arguments = [word.format(output=scratch / "output", store=store, kinds=kinds, **places) for word in use.split()]
        command = [sys.executable, "-m", "kg", *name.split(), *arguments]
        if name == "serve":
            shutil.rmtree(GRAPH.current(workspace.graph) / summaries.FOLDER, ignore_errors=True)
            return _start_server(command)
        environment = os.environ | ({"KG_CACHE": str(_empty_cache(workspace.scratch))} if name == "build" else {})
        finished = subprocess.run(command, capture_output=True, env=environment, check=False)
    if finished.returncode:
        raise NotTimed(finished.stderr.decode().strip().splitlines()[-1])
    written = [*scratch.rglob("*"), *(workspace.graph.glob("published/**/*") if store else ())]
    return len(finished.stdout) + sum(file.stat().st_size for file in written if file.is_file())


def _start_server(command: list[str]) -> int:
    """Start the server as after a build, and end it once it prints its address. Its pages are timed apart."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        address = server.stdout.readline()
        server.send_signal(signal.SIGINT)  # It then waits for its workers, so that their time counts.
    if not address:
        raise NotTimed("the server did not start")
    return len(address)


@contextmanager
def _oxigraph() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "--bind", f"{address[0]}:{address[1]}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            if b"Listening" not in server.stderr.readline():
                raise NotTimed("Oxigraph's server did not start")
            yield f"http://{address[0]}:{address[1]}/store"
        finally:
            server.kill()


def _write_kinds(workspace: Workspace) -> Path:
    query = "SELECT ?edition ?entry ?kind { [] dcterms:identifier ?edition ; lexicog:entry ?article . "
    query += "?article dcterms:identifier ?entry ; lexicog:subComponent [ kg:number 1 ; kg:kind ?kind ] "
    query += 'FILTER (?edition = "Easton-1897") }'
    labels = kg.open(workspace.graph).query(query)
    write_tsv(file := workspace.scratch / "kinds.tsv", [labels.columns, *(map(str, row) for row in labels.rows)])
    return file


def _empty_cache(scratch: Path) -> Path:
    (cache := scratch / "cache").mkdir()
    (cache / "models").symlink_to(cache_folder("models"), target_is_directory=True)
    return cache
