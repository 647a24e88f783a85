"""How long audits and reconciliation take on a graph of your own, in CPU time.

    python -m benchmarks.services DIR

`python -m benchmarks.search scale --keep FOLDER` writes a graph of 300,000 articles into `FOLDER/graph`.
"""

import argparse
import json
import random
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from kg.graph.audit.populations import POPULATIONS
from kg.graph.audit.records import Design
from kg.graph.audit.sampling import draw
from kg.web.app import create_app
from kg.web.site import ServerSettings, Site

NAMES = 500


def _seconds(function: Callable[[], object]) -> float:
    start = time.process_time()
    function()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="DIR")
    with closing(Site(parser.parse_args().folder, ServerSettings())) as site:
        graph, client = site.reloader.get(), create_app(site).test_client()
        for subject in POPULATIONS:
            drawing, listing = (
                _seconds(partial(draw, graph, subject, Design())),
                _seconds(partial(graph.query, subject)),
            )
            print(f"A sample of {subject} takes {drawing:.1f} s: {drawing / listing:.2f} of the query that lists all.")
        headwords = [headword for edition in graph.editions for _, headword in graph.notes.headwords(edition)]
        known = random.Random(0).choices(headwords, k=NAMES)
        for label, names in (("A headword", known), ("A mistyped one", [f"{name[:2]}q{name[2:]}" for name in known])):
            form = {"queries": json.dumps({number: {"query": name} for number, name in enumerate(names)})}
            seconds = _seconds(partial(client.post, "/reconcile", data=form))
            print(f"{label} is reconciled in {1000 * seconds / NAMES:.1f} ms, in a batch of {NAMES}.")


if __name__ == "__main__":
    main()
