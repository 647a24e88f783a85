"""Other people's tools that must be able to read our exports. `make test` installs them apart."""

import json
import subprocess
from pathlib import Path

import pytest

PEERS = Path(__file__).resolve().parents[1] / ".venv" / "peers"

needs_peers = pytest.mark.skipif(
    not PEERS.is_dir(), reason="sssom-py, cffconvert and the TEI schema come with `make test`"
)

_READ_SSSOM = """
import json, sys
from sssom.constants import SchemaValidationType as Check
from sssom.parsers import parse_sssom_table
from sssom.validators import validate

def read(file):
    table = parse_sssom_table(file)
    validate(table, [Check.JsonSchema, Check.PrefixMapCompleteness, Check.StrictCurieFormat], fail_on_error=True)
    rows = table.df.astype(str).to_dict("records")
    return [row | {"object_iri": table.converter.expand(row["object_id"])} for row in rows]

print(json.dumps([read(file) for file in sys.argv[1:]]))
"""


def run_peer(program, *arguments):
    done = subprocess.run([PEERS / "bin" / program, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def read_with_sssom_py(*files):
    """Validate each table, and list the rows that sssom-py keeps."""
    return json.loads(run_peer("python", "-c", _READ_SSSOM, *files))


def tei_schema():
    return next(PEERS.glob("lib/*/site-packages/schemas/tei_all.rng"))
