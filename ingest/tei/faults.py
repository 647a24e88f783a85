"""All the malformed files of an input, so that the user need not find them one run at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from ingest.errors import InputError
from ingest.tei.document import Document, MalformedFile
from ingest.tei.sources import Source


@contextmanager
def naming_all_faults(sources: Callable[[], Iterable[Source]]) -> Iterator[None]:
    """If a file proves to be malformed, check the other sources too, and raise an error with a line for each."""
    try:
        yield
    except MalformedFile as error:
        others = (source for source in sources() if source != error.source)
        faults = dict.fromkeys([str(error), *filter(None, map(_fault_in, others))])
        if len(faults) == 1:
            raise
        raise InputError("\n  ".join([f"{len(faults):,} files cannot be read:", *faults])) from error


def _fault_in(source: Source) -> str | None:
    try:
        Document(source).skim()
    except InputError as error:
        return str(error)
    return None
