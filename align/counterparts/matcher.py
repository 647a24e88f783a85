"""The decision on a pair of divisions: a logistic model over named features, the same for every work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from align.counterparts.model import Model, Relation, bundled_model
from align.counterparts.pairs import Pairs
from align.counterparts.passages import Proposal
from align.counterparts.reuse import reuse
from align.records import SAME_FROM, Counterpart
from ingest.text.spelling import name_key

SYNONYM_FROM = 0.8
"""The least confidence at which a stub is taken for a synonym. A pointer that is merged misleads more than a miss."""
REUSE_FROM = 0.25
"""The overlap of two openings below which their texts are not searched for reuse."""


def compare(proposals: Sequence[Proposal], model: Model | None = None) -> list[Counterpart]:
    """The pairs that are probably about the same thing. A proposal's result does not depend on the others."""
    model = model or bundled_model()
    counterparts = []
    for relation, pairs in lay_out(proposals):
        confidences = model.confidences(relation, pairs).round(3)
        for row in (confidences >= (SYNONYM_FROM if relation == "stub" else SAME_FROM)).nonzero()[0]:
            earlier, later = pairs.passages[pairs.earlier[row]], pairs.passages[pairs.later[row]]
            share = reuse(earlier.text, later.text) if relation != "stub" and pairs.overlap[row] >= REUSE_FROM else 0.0
            counterparts.append(Counterpart(earlier.division.key, later.division.key, float(confidences[row]), share))
    return counterparts


def lay_out(proposals: Sequence[Proposal]) -> Iterator[tuple[Relation, Pairs]]:
    groups: dict[tuple[Relation, str], list[Proposal]] = defaultdict(list)
    for proposal in proposals:
        groups[_relation(proposal), proposal.later[0].language].append(proposal)
    return ((relation, Pairs(group, language)) for (relation, language), group in groups.items())


def _relation(proposal: Proposal) -> Relation:
    earlier, later = proposal.earlier[0], proposal.later[0]
    if earlier.division.key.edition == later.division.key.edition:
        return "stub"
    same = name_key(earlier.division.word, earlier.language) == name_key(later.division.word, later.language)
    return "same word" if same else "other word"
