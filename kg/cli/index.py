from pathlib import Path
from typing import Annotated

import typer


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="INDEX", help="The folder to write.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="DUMP...", help="CirrusSearch, MediaWiki XML or Wikidata dumps, or pages.jsonl."),
    ] = None,
    download: Annotated[str | None, typer.Option(metavar="LANG", help="Fetch this Wikipedia's current dump.")] = None,
    language: Annotated[str | None, typer.Option(metavar="LANG", help="For dumps that name no language.")] = None,
    contact: Annotated[str | None, typer.Option(help="Your e-mail address, sent with a download.")] = None,
    mirror: Annotated[str | None, typer.Option(metavar="URL", help="Download from here, not from Wikimedia.")] = None,
) -> None:
    """Make an offline Wikipedia and Wikidata for `kg build --wikipedia INDEX`."""
    from ingest.errors import InputError
    from ingest.wikipedia import download as downloads
    from ingest.wikipedia.dumps.files import find_dumps
    from ingest.wikipedia.index import build_index
    from ingest.wikipedia.store import INDEX

    if not files and not download:
        raise InputError("name the dumps to index, or fetch one with --download LANG")
    INDEX.check_writable(output)
    dumps = find_dumps(files or [])
    if download:
        dumps += find_dumps(downloads.download(download, contact, mirror or downloads.DUMPS))
    print(f"Indexed {build_index(dumps, output, language or download):,} pages in {output}")
