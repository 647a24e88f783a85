"""A real Virtuoso on loopback, in a folder of its own."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

CREDENTIALS = {"KG_STORE_USER": "dba", "KG_STORE_PASSWORD": "dba"}
"""Every new database has these."""
SETTINGS = """
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
NumberOfBuffers = 10000
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerThreads = 4
[Zero Config]
ServerName =
"""


@contextmanager
def running_virtuoso(folder):
    """Yield the address of its web server."""
    if not (program := shutil.which("virtuoso-t")):
        pytest.skip("virtuoso-t is not on the PATH (Debian: virtuoso-opensource-7-bin)")
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as two:
        sql, http = one.getsockname()[1], two.getsockname()[1]
    (folder / "virtuoso.ini").write_text(SETTINGS.format(sql=sql, http=http), "utf-8")
    with subprocess.Popen([program, "+foreground"], cwd=folder, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert any("Server online" in line for line in process.stderr), "Virtuoso did not start"
            yield f"http://127.0.0.1:{http}"
        finally:
            process.kill()
