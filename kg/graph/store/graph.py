"""The files of a graph's current generation, open for reading."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.errors import InputError
from ingest.records import Edition, Gap, in_time_order
from ingest.storage.files import connect_read_only
from ingest.text.folding import fold
from kg.graph.iris import Iris, division_key
from kg.graph.store.folder import GRAPH, NOTES
from kg.graph.store.triples import READ_ERRORS, TripleStore
from kg.graph.vocabulary import DCTERMS, KG, LEXICOG, RDF, VOID

if TYPE_CHECKING:
    from kg.graph.store.notes import Notes
    from kg.graph.store.text_index import TextIndex


class StoredGraph:
    """Holds what search, lookups, queries and exports read. It is safe to share between threads."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        while True:
            self.generation = GRAPH.current(self.folder)
            try:
                # Files that are open stay readable when a build replaces them.
                notes = self.generation / NOTES
                self._notes = connect_read_only(notes) if notes.is_file() else None
                self.store = TripleStore(self.generation)
            except (InputError, *READ_ERRORS):
                if self.is_current:
                    raise
            if self.is_current:
                return

    @property
    def is_current(self) -> bool:
        """This turns false once the folder has been built again. Opening it anew gives the new graph."""
        return GRAPH.current(self.folder) == self.generation

    @cached_property
    def iris(self) -> Iris:
        wikis = map(self.store.describe, self.store.objects(None, f"{KG}otherWiki"))
        addresses = {wiki.one(f"{DCTERMS}language"): wiki.one(f"{KG}address", "") for wiki in wikis}
        suffixed = self.store.quads(None, f"{KG}nameSuffix", None)
        suffixes = {division_key(quad.subject.value): int(quad.object.value) for quad in suffixed}
        return Iris(self.store.value(None, f"{VOID}uriSpace"), addresses, suffixes)

    @cached_property
    def editions(self) -> dict[str, Edition]:
        """Map ids to editions, in time order. Those without a year come last."""
        iris = self.store.subjects(f"{RDF}type", f"{LEXICOG}LexicographicResource")
        return {edition.id: edition for edition in in_time_order(map(self._read_edition, iris))}

    @cached_property
    def notes(self) -> "Notes":
        from kg.graph.store.notes import Notes

        return Notes(self._notes, self.generation / NOTES)

    @cached_property
    def text_index(self) -> "TextIndex":
        from kg.graph.store.text_indexing import open_text_index

        return open_text_index(self.generation, self.store, list(self.editions))

    @property
    def corrections(self) -> Path:
        """A person's decisions go to the file that the build was given, or else to one in the graph's folder."""
        from kg.graph.store.memory import decision_files, read_memory

        return decision_files(self.folder, read_memory(self.folder)).writable[-1]

    def find_edition(self, name: str) -> Edition:
        """Find an edition by its id, or by its year if no other has that."""
        of_year = [edition for edition in self.editions.values() if str(edition.year) == name]
        if edition := self.editions.get(name) or (of_year[0] if len(of_year) == 1 else None):
            return edition
        raise InputError(f"the graph has no edition {name!r}; it has {', '.join(self.editions)}")

    def _read_edition(self, iri: str) -> Edition:
        # Not `describe`, which would read the list of all its articles.
        name, title, language = (self.store.value(iri, DCTERMS + term) for term in ("identifier", "title", "language"))
        year, last_year, series = (self.store.value(iri, KG + term) for term in ("year", "lastYear", "series"))
        stretches = map(self.store.describe, self.store.objects(iri, f"{KG}coverage"))
        coverage = sorted((stretch.one(f"{KG}firstKey", ""), stretch.one(f"{KG}lastKey", "")) for stretch in stretches)
        holes = map(self.store.describe, self.store.objects(iri, f"{KG}gap"))
        gaps = [Gap(*(hole.one(KG + term, "") for term in Gap._fields)) for hole in holes]
        gaps.sort(key=lambda gap: fold(gap.after))
        is_damaged = bool(self.store.value(iri, f"{KG}damaged"))
        return Edition(
            name, title, language, year, last_year, series, tuple(coverage), tuple(gaps), is_damaged=is_damaged
        )
