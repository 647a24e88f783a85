"""Audit: a random sample of findings, one at a time, and the error rates that the verdicts give."""

from concurrent.futures import Future, wait
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ingest.errors import InputError
from kg.graph.audit import wording
from kg.graph.audit.auditing import Audit
from kg.graph.audit.log import amending_log, read_log
from kg.graph.audit.populations import POPULATIONS, lacking_edition, statement_iri, why_none
from kg.graph.audit.records import Design, Finding, Sample, Subject
from kg.graph.audit.sampling import MAX_SIZE, check_design, draw
from kg.graph.lookup.annotations import read_statement
from kg.graph.lookup.articles import read_article, read_division
from kg.graph.lookup.order import book_order
from kg.graph.queries.ranges import choices_of
from kg.web.cache import WAIT_SECONDS
from kg.web.guards import reviewer
from kg.web.pages.admission import admit_reviewer
from kg.web.refusals import status_and_cause
from kg.web.site import graph, site
from kg.web.tables import download_csv

SUBJECT = f"/<any({', '.join(POPULATIONS)}):subject>"
NEIGHBOURS = 3
"""So many articles are shown on each side of the place where an edition would have the missing one."""

pages = Blueprint("audit", __name__, url_prefix="/review/audit")


@pages.before_request
def admit() -> ResponseReturnValue | None:
    """Anyone may read the rates, but only a reviewer may draw or judge."""
    return None if request.endpoint == "audit.results" else admit_reviewer(url_for(".results"))


@pages.errorhandler(InputError)
@pages.errorhandler(HTTPException)
@pages.errorhandler(OSError)
def refuse(error: InputError | HTTPException | OSError) -> ResponseReturnValue:
    status, cause = status_and_cause(error, "the file of audits cannot be used")
    problem = f"Nothing was saved: {cause}" if request.method == "POST" else cause
    return render_template("failure.html", status=status, message=problem), status


@pages.get("")
def results() -> ResponseReturnValue:
    designs = read_log(graph().folder).samples
    futures = {subject: _drawing(subject, design) for subject, design in designs.items()}
    done, pending = wait(futures.values(), WAIT_SECONDS)
    samples = {subject: future.result() for subject, future in futures.items() if future in done}
    audits = {subject: Audit(graph().folder, subject, designs[subject], samples[subject]) for subject in samples}
    shown = {"audits": audits, "designs": designs, "usual": Design(), "max_size": MAX_SIZE, "wording": wording}
    shown |= {"subjects": POPULATIONS, "why_none": why_none, "properties": choices_of(graph(), "property")}
    page = render_template("audits.html", pending=bool(pending), **shown)
    return page, 202 if pending else 200


@pages.post(f"{SUBJECT}/draw")
def begin(subject: Subject) -> ResponseReturnValue:
    size, seed = (request.form.get(name, type=int) for name in ("size", "seed"))
    if size is None or seed is None:
        raise InputError("the sample's size and its seed are whole numbers")
    edition = graph().find_edition(name).id if (name := request.form.get("edition")) else ""
    check_design(subject, design := Design(size, seed, edition, request.form.get("property", "")))
    with amending_log(graph().folder) as log:
        log.samples[subject] = design
    return redirect(url_for(".show", subject=subject), 303)


@pages.get(SUBJECT)
def show(subject: Subject) -> ResponseReturnValue:
    """Show the finding at the position that the address names, or else the first that has no verdict."""
    if not (design := read_log(graph().folder).samples.get(subject)):
        return redirect(url_for(".results", _anchor=subject), 303)
    if not wait([future := _drawing(subject, design)], WAIT_SECONDS).done:
        return render_template("audit.html", subject=subject, pending=True), 202
    audit = Audit(graph().folder, subject, design, future.result())
    if request.args.get("format") == "csv":
        return download_csv(audit.sample_table(), f"audit-{subject}")
    if (position := request.args.get("position", type=int)) is None:
        if not audit.unjudged:
            return redirect(url_for(".results", _anchor=subject), 303)
        position = audit.findings.index(audit.unjudged[0]) + 1
    if not 1 <= position <= len(audit.findings):
        abort(404, "The sample has no finding at that position.")
    finding = audit.findings[position - 1]
    shown = {"audit": audit, "finding": finding, "position": position, **_evidence(subject, finding)}
    return render_template("audit.html", subject=subject, **shown)


@pages.post(f"{SUBJECT}/judge")
def judge(subject: Subject) -> ResponseReturnValue:
    design = read_log(graph().folder).samples.get(subject) or abort(409, "no sample has been drawn")
    audit = Audit(graph().folder, subject, design, _drawing(subject, design).result())
    if not (shown := [each for each in audit.findings if each.fingerprint == request.form.get("fingerprint")]):
        abort(409, "the graph or the sample has changed since you were shown this finding")
    answer: Any = request.form.get("answer")
    audit.judge(shown[0], answer, reviewer(), request.form.get("comment", "").strip())
    return redirect(url_for(".show", subject=subject), 303)


def _drawing(subject: Subject, design: Design) -> Future[Sample]:
    return site().answers.submit(graph(), draw, subject, design)


def _evidence(subject: Subject, finding: Finding) -> dict[str, Any]:
    """Gather what a person needs in order to judge. The confidence is no part of it, since it would sway them."""
    evidence: dict[str, Any] = {"division": read_division(graph(), finding.division)}
    if subject == "statements":
        evidence["statement"] = read_statement(graph(), statement_iri(graph(), finding.name))
    elif subject == "changes":
        evidence["against"] = against = graph().editions[lacking_edition(finding.name)]
        if order := book_order(graph(), against):
            place = order.open_at(finding.headword)
            headings = filter(None, map(order.heading, range(place - NEIGHBOURS, place + NEIGHBOURS)))
            evidence["neighbours"] = [read_article(graph(), against.id, heading.entry) for heading in headings]
    return evidence
