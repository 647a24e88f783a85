"""A real MediaWiki on loopback: Debian's `mediawiki` with `php-cli`, `php-sqlite3` and `php-intl`."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

MEDIAWIKI = Path("/usr/share/mediawiki")

SETTINGS = """
wfLoadExtension( 'TextExtracts' );
$wgMainCacheType = CACHE_NONE;
$wgJobRunRate = 0;
$wgUseInstantCommons = false;
$wgPingback = false;
$wgCacheDirectory = __DIR__ . '/cache';
"""


@contextmanager
def german_mediawiki(folder, dumps):
    """Yield the address of the API of a new wiki that holds the pages of some XML dumps."""
    if not (MEDIAWIKI.is_dir() and shutil.which("php")):
        pytest.skip("Debian's mediawiki is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        host, port = probe.getsockname()
    settings = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr

    options = {"dbtype": "sqlite", "dbpath": folder, "confpath": folder, "lang": "de", "scriptpath": "/w"}
    options |= {"server": f"http://{host}:{port}", "pass": os.urandom(12).hex()}
    maintain("install.php", *(f"--{name}={value}" for name, value in options.items()), "Probe", "Verwalter")
    with settings.open("a", encoding="utf-8") as file:
        file.write(SETTINGS)
    for dump in dumps:
        maintain("importDump.php", dump)
    maintain("rebuildtextindex.php")
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"{host}:{port}", "-t", MEDIAWIKI]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for(host, port)
            yield f"http://{host}:{port}/api.php"
        finally:
            server.terminate()


def _wait_for(host, port):
    for _ in range(300):
        with socket.socket() as client:
            if client.connect_ex((host, port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail("PHP's server did not start")
