"""A release's `CITATION.cff`, in version 1.2.0 of the Citation File Format."""

import re
from typing import Any

import yaml

from ingest.records import Edition
from kg.graph.exports.selection import Selection
from kg.graph.provenance import Provenance

_CREATIVE_COMMONS = re.compile(
    r"https?://creativecommons\.org/(?:licenses/(?P<terms>by(?:-nc)?(?:-sa|-nd)?)/(?P<version>[1-4]\.0|2\.5)"
    r"|publicdomain/zero/1\.0)(?:/(?:(?:deed|legalcode)[\w.-]*)?)?"
)


def citation_file(selection: Selection, provenance: Provenance) -> str:
    release = provenance.release
    editions = [selection.graph.editions[name] for name in selection.edition_ids]
    works = "; ".join(map(_dated_title, editions))
    program = {"type": "software", "title": "Encyclograph", "version": provenance.program_version}
    fields: dict[str, Any] = {
        "cff-version": "1.2.0",
        "message": "If you use this dataset, please cite it as below.",
        "type": "dataset",
        "title": release.title,
        "authors": list(map(_author, release.creators)),
        "version": release.version,
        "abstract": f"A knowledge graph of these works: {works}.",
        "license": _spdx_id(release.license or ""),
        "license-url": release.license,
        "references": [program | {"authors": [{"name": "The Encyclograph contributors"}]}],
    }
    known = {name: value for name, value in fields.items() if value}
    return yaml.dump(known, Dumper=_QuotingDumper, allow_unicode=True, sort_keys=False, width=float("inf"))


class _QuotingDumper(yaml.SafeDumper):
    """Quotes what begins like a number. The format is YAML 1.2, where `1e3` is a number; to PyYAML it is not."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> Any:
        return super().represent_scalar(tag, value, "'" if re.match(r"[-+.]?\d", value) else style)


def _dated_title(edition: Edition) -> str:
    return edition.title if str(edition.year or "") in edition.title else f"{edition.title} ({edition.year})"


def _author(creator: str) -> dict[str, str]:
    """Split `Family, Given`. Any other name is kept whole, since nothing tells where its family name begins."""
    family, _, given = map(str.strip, creator.partition(","))
    return (
        {"family-names": family, "given-names": given} if family and given and "," not in given else {"name": creator}
    )


def _spdx_id(licence: str) -> str | None:
    """Give the id by which Zenodo and the format know a Creative Commons licence."""
    if not (found := _CREATIVE_COMMONS.fullmatch(licence)):
        return None
    return f"CC-{found['terms'].upper()}-{found['version']}" if found["terms"] else "CC0-1.0"
