"""What a release says of how often its findings are wrong."""

from kg.graph.audit.auditing import Audit, begun_audits
from kg.graph.audit.wording import caveats, rate_rows, result_sentence
from kg.graph.exports.selection import Selection

METHOD = (
    "Each sample was drawn by `kg audit` from all that the program found of the sort that is named, and judged against "
    "the text. The intervals are Wilson's. What the program missed is not measured, nor is anything that is not listed."
)


def error_rates(selection: Selection) -> list[str]:
    """Word the error rates that were measured on this corpus, as lines of Markdown."""
    if not (audits := [audit for audit in begun_audits(selection.graph) if audit.rates[0].judged]):
        return [
            "No error rates were measured on this corpus. The confidences in the tables are the program's own "
            "estimates, fitted on other labelled articles, and need not hold for these works."
        ]
    return [METHOD, *(line for audit in audits for line in _section(audit))]


def _section(audit: Audit) -> list[str]:
    headings, *rows = rate_rows(audit)
    table = [f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows)]
    return [
        "",
        f"### {audit.subject.capitalize()}",
        "",
        " ".join([result_sentence(audit), *caveats(audit)]),
        "",
        *table,
    ]
