"""An audit's sample and its error rates."""

from pathlib import Path

from kg.graph.audit.auditing import Audit
from kg.graph.audit.wording import caveats, rate_rows, result_sentence
from kg.terminal.tables import table
from kg.terminal.text import paragraph

SHOWN = ("position", "edition", "entry", "headword", "claim", "confidence", "verdict")


def print_sample(audit: Audit) -> None:
    columns = [column for column in SHOWN if column != "confidence" or audit.subject != "changes"]
    rows = [[row[column] for column in columns] for row in audit.sample_table()]
    print(*table(columns, rows), "", sep="\n")


def print_rates(audit: Audit, folder: Path) -> None:
    headings, *rows = rate_rows(audit)
    print(*table(list(map(str, headings)), rows), "", sep="\n")
    print(paragraph(" ".join([result_sentence(audit), *caveats(audit)])))
    if audit.unjudged:
        print(f"Next: kg serve {folder}, and open /review/audit/{audit.subject}")
