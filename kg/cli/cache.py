import shutil
from typing import Annotated

import typer

from ingest.errors import InputError

PARTS = {
    "stages": "articles, links and counterparts of earlier builds",
    "vectors": "encoded texts",
    "models": "sentence models, converted",
    "indexes": "pages and dumps given to --wikipedia, indexed",
    "dumps": "downloaded by kg index",
    "lookups": "name tables for indexes made under other spelling rules",
    "replies": "of Wikipedia, Wikidata and CAB",
    "stores": "for graphs whose own store could not be used",
}


def command(
    parts: Annotated[list[str] | None, typer.Argument(metavar="[PART]...", help="Only these parts.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Delete them. They are made again when needed.")] = False,
) -> None:
    """Show or clear what is kept between runs."""
    from rich.filesize import decimal

    from ingest.storage.cache import cache_folder, own_entries

    if unknown := sorted(set(parts or ()) - PARTS.keys()):
        raise InputError(f"the cache has no part {unknown[0]!r}; it has {', '.join(PARTS)}")
    typer.echo(cache_folder())
    for part in parts or PARTS:
        entries = own_entries(part)
        files = (file for entry in entries for file in (entry, *entry.rglob("*")) if file.is_file())
        size = decimal(sum(file.stat().st_size for file in files))
        if clear:
            for path in entries:
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)
        typer.echo(f"  {part:8} {size:>10}  {'cleared' if clear else PARTS[part]}")
