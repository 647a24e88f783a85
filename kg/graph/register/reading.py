"""Reads the register of the graph that a build is about to replace."""

import logging
import re
from contextlib import suppress
from pathlib import Path
from typing import cast

import msgspec
from pyoxigraph import QuerySolution, QuerySolutions

from ingest.errors import InputError
from kg.graph.iris import BASE, division_key, is_after_division, normal_form
from kg.graph.register.records import NamedText, Register, usage_digest
from kg.graph.store.folder import GRAPH, REGISTER, TRIPLES, current_generation, read_chunks
from kg.graph.store.graph import StoredGraph
from kg.graph.store.triples import Indexes
from kg.graph.vocabulary import DCTERMS, FRAC, KG, LEXICOG, ONTOLEX, RDF
from kg.resources import read_query

log = logging.getLogger(__name__)


def read_register(folder: Path) -> Register:
    """Read the register. A graph of format 1 has none, and then its triples tell which names it gave."""
    if not (generation := current_generation(folder)):
        return Register()
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return msgspec.msgpack.decode((generation / REGISTER).read_bytes(), type=Register)
    try:
        return _register_in_triples(StoredGraph(folder))
    except InputError:
        log.warning(
            "The graph in %s is damaged, so the IRIs that only its earlier builds gave will lead nowhere.", folder
        )
        return Register()


def write_register(register: Register, generation: Path) -> None:
    (generation / REGISTER).write_bytes(msgspec.msgpack.encode(register))


def earlier_base(folder: Path) -> str:
    """Give the base of the folder's graph, whose first triple is about its dataset, or else the default."""
    GRAPH.restore_stamp(folder)
    with suppress(InputError):
        if first := re.match(rb"<([^>]+)dataset> ", next(read_chunks(GRAPH.current(folder) / TRIPLES, 1))):
            return first[1].decode()
    return read_register(folder).base or BASE


def _register_in_triples(graph: StoredGraph) -> Register:
    base = graph.iris.base

    def pairs(predicate: str) -> list[tuple[str, str]]:
        quads = graph.store.quads(None, predicate, None)
        return sorted((quad.subject.value.removeprefix(base), quad.object.value.removeprefix(base)) for quad in quads)

    concept_of, sense_of = dict(pairs(f"{KG}concept")), dict(pairs(f"{LEXICOG}describes"))
    word_of = {sense: word for word, sense in pairs(f"{ONTOLEX}sense")}
    texts = []
    for row in graph.store.read(_openings):
        division, headword, opening = (term.value for term in row)
        key, division = division_key(division), division.removeprefix(base)
        sense = sense_of.get(division, "")
        things = concept_of[division], sense, word_of.get(sense, "")
        texts.append(NamedText(key, headword, opening, *things, (graph.iris.stem(key),)))
    _pin_forwarded_names(texts, pairs(f"{DCTERMS}replaces"))

    usages = {}
    for sense in sorted(word_of.keys() - sense_of.values()):
        quotations = (
            graph.store.value(each, f"{RDF}value") for each in graph.store.objects(base + sense, f"{FRAC}attestation")
        )
        usages[sense] = [usage_digest(normal_form(word_of[sense]), quotation) for quotation in quotations]
    return Register(base, tuple(graph.store.objects(graph.iris.dataset, f"{KG}formerBase")), texts, usages)


def _openings(indexes: Indexes) -> list[QuerySolution]:
    return list(cast(QuerySolutions, indexes.triples.query(read_query("internal/openings"))))


def _pin_forwarded_names(texts: list[NamedText], forwards: list[tuple[str, str]]) -> None:
    """Pin the names that the graph forwards to the first text of the thing that they lead to."""
    first_text = {thing: text for text in reversed(texts) for thing in (text.concept, text.sense, text.word)}
    stems = {stem for text in texts for stem in text.stems}
    for thing, name in forwards:
        if not (text := first_text.get(thing)):
            continue
        if not is_after_division(name):
            text.former += () if name.startswith("sense/") else (name,)
        elif (stem := name.partition("/")[2]) not in stems:
            stems.add(stem)
            text.stems += (stem,)
