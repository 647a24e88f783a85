"""What a release says of how often its findings are wrong."""

from kg.graph.exports.selection import Selection


def error_rates(selection: Selection) -> list[str]:
    """Word the error rates that were measured on this corpus, as lines of Markdown."""
    return [
        "No error rates were measured on this corpus. The confidences in the tables are the program's own estimates, "
        "fitted on other labelled articles, and need not hold for these works."
    ]
