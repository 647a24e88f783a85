"""How much of a text was taken over from an earlier one."""

from ingest.text.folding import words

RUN = 4
"""Words in a row that count as repeated: enough to rule out chance, few enough to survive misprints."""
RECORDED_FROM = 0.3
MIN_WORDS = 8


def reuse(earlier: str, later: str) -> float:
    """The share of the later text's words that stand in runs found in the earlier; 0 if it is too small to matter."""
    old, new = words(earlier), words(later)
    known = set(zip(*(old[start:] for start in range(RUN)), strict=False))
    runs = zip(*(new[start:] for start in range(RUN)), strict=False)
    starts = [start for start, run in enumerate(runs) if run in known]
    repeated = sum(min(after - start, RUN) for start, after in zip(starts, [*starts[1:], len(new)], strict=False))
    return round(repeated / len(new), 3) if repeated >= max(MIN_WORDS, RECORDED_FROM * len(new)) else 0.0
