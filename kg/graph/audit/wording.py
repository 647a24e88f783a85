"""An audit's result in words, alike in the terminal, on the page and in a release."""

from kg.graph.audit.auditing import Audit
from kg.graph.audit.populations import name_population
from kg.graph.audit.rates import LEVEL


def result_sentence(audit: Audit) -> str:
    whole, *_ = audit.rates
    population = name_population(audit.subject, audit.design)
    if not audit.findings:
        return f"The graph no longer has any {population}."
    of_all = f"of the graph's {whole.in_graph:,} {population}"
    sample = f"A random sample of {whole.drawn:,} {of_all} was drawn, with the seed {audit.design.seed}."
    if not whole.judged:
        return f"{sample} None has been judged right or wrong yet."
    counts = f"Of {whole.judged:,} judged, {whole.wrong:,} {'is' if whole.wrong == 1 else 'are'} wrong"
    return f"{sample} {counts}: {whole.share_in_words} ({LEVEL:.0%} interval: {whole.interval_in_words})."


def caveats(audit: Audit) -> list[str]:
    """Say whatever keeps the result from standing for the whole graph."""
    whole, *_ = audit.rates
    outdated = audit.outdated
    sentences = []
    if whole.judged and audit.unjudged:
        sentences.append(f"The result is provisional, with {len(audit.unjudged):,} still to be judged.")
    if whole.cannot_tell:
        sentences.append(f"The share leaves out {whole.cannot_tell:,} that could not be told right or wrong.")
    if outdated:
        sentences.append(f"Verdicts that do not count, since the finding has changed or gone: {len(outdated):,}.")
    if mended := sum(verdict.answer == "wrong" for verdict in outdated):
        sentences.append(
            f"Of those, {mended:,} said “wrong”. If errors were corrected because this sample showed them, it is now "
            "better than the rest of the graph, and only a sample with another seed gives a fair figure."
        )
    return sentences


def stratum_heading(audit: Audit) -> str:
    return "change" if audit.subject == "changes" else "confidence"


def rate_rows(audit: Audit) -> list[tuple[str | int, ...]]:
    """Lay the rates out for a reader, with the headings as the first row."""
    headings = stratum_heading(audit), "in the graph", "drawn", "judged", "wrong", "share", f"{LEVEL:.0%} interval"
    rows = (
        (rate.stratum, rate.in_graph, rate.drawn, rate.judged, rate.wrong, rate.share_in_words, rate.interval_in_words)
        for rate in audit.rates
    )
    return [headings, *rows]
