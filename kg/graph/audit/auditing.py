"""A sample together with the verdicts that hold for it."""

from dataclasses import astuple, fields, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

from ingest.errors import InputError
from kg.graph.audit.log import amending_log, read_log
from kg.graph.audit.populations import POPULATIONS, is_in_population, name_population, why_none
from kg.graph.audit.rates import ErrorRate
from kg.graph.audit.records import Answer, Design, Finding, Sample, Subject, Verdict
from kg.graph.audit.sampling import draw, random_number
from kg.graph.queries.results import Result
from kg.graph.store.graph import StoredGraph

COLUMNS = (
    *("position", "edition", "entry", "number", "headword", "claim", "confidence", "passage"),
    *("verdict", "author", "comment"),
)


class Audit:
    def __init__(self, folder: Path, subject: Subject, design: Design, sample: Sample) -> None:
        self.subject = subject
        self.design = design
        self.findings = sample.findings
        self._strata = sample.strata
        self._folder = folder
        self._keep_latest(read_log(folder).verdicts)

    def __repr__(self) -> str:
        return f"<Audit of {len(self.findings)} {self.subject}, {len(self.unjudged)} left to judge>"

    def verdict_on(self, finding: Finding) -> Verdict | None:
        return self._verdicts.get(finding.fingerprint)

    def judge(self, finding: Finding, answer: Answer, author: str, comment: str = "") -> None:
        """Save a verdict. It takes the place of any earlier one, which stays in the file."""
        if answer not in get_args(Answer):
            raise InputError(f"a verdict is one of {', '.join(map(repr, get_args(Answer)))}, not {answer!r}")
        now = datetime.now(UTC).replace(microsecond=0)
        judged = finding.name, finding.headword, finding.claim, finding.fingerprint
        with amending_log(self._folder) as log:
            log.verdicts.append(Verdict(self.subject, *judged, answer, author, now, comment))
        self._keep_latest(log.verdicts)

    @property
    def unjudged(self) -> list[Finding]:
        return [finding for finding in self.findings if not self.verdict_on(finding)]

    @property
    def outdated(self) -> list[Verdict]:
        """List the verdicts on findings that this sample would hold, had they not changed or gone since."""
        numbers = [random_number(finding.name, self.design.seed) for finding in self.findings]
        is_census = len(self.findings) < self.design.size
        current = {finding.fingerprint for finding in self.findings}
        eligible = (verdict for verdict in self._verdicts.values() if is_in_population(verdict, self.design))
        others = (verdict for verdict in eligible if verdict.fingerprint not in current)
        return [each for each in others if is_census or random_number(each.name, self.design.seed) <= numbers[-1]]

    @property
    def rates(self) -> list[ErrorRate]:
        """Give the error rate of the whole sample, and then that of each stratum."""
        answers: dict[str, list[Answer | None]] = {stratum: [] for stratum in ("all", *self._strata)}
        for finding in self.findings:
            verdict = self.verdict_on(finding)
            for stratum in ("all", finding.stratum):
                answers[stratum].append(verdict.answer if verdict else None)
        sizes = {"all": sum(self._strata.values()), **self._strata}
        return [ErrorRate.of(stratum, sizes[stratum], given) for stratum, given in answers.items()]

    def rate_table(self) -> Result:
        return Result(tuple(column.name for column in fields(ErrorRate)), list(map(astuple, self.rates)))

    def sample_table(self) -> Result:
        rows = []
        for position, finding in enumerate(self.findings, 1):
            verdict = self.verdict_on(finding)
            said = (verdict.answer, verdict.author, verdict.comment) if verdict else (None, None, None)
            claimed = finding.headword, finding.claim, finding.confidence, finding.passage
            rows.append((position, *finding.division, *claimed, *said))
        return Result(COLUMNS, rows)

    def _keep_latest(self, verdicts: list[Verdict]) -> None:
        self._verdicts = {verdict.fingerprint: verdict for verdict in verdicts if verdict.subject == self.subject}


def open_audit(graph: StoredGraph, subject: Subject, **choices: Any) -> Audit:
    """Draw a sample, and keep its design for the next time. A choice that is None stays as it was the last time."""
    last = read_log(graph.folder).samples.get(subject)
    design = replace(last or Design(), **{name: value for name, value in choices.items() if value is not None})
    if not (sample := draw(graph, subject, design)).findings:
        raise InputError(f"there are no {name_population(subject, design)} to audit: {why_none(subject, design)}")
    if design != last:
        with amending_log(graph.folder) as log:
            log.samples[subject] = design
    return Audit(graph.folder, subject, design, sample)


def begun_audits(graph: StoredGraph) -> list[Audit]:
    designs = read_log(graph.folder).samples
    subjects = [subject for subject in POPULATIONS if subject in designs]
    return [Audit(graph.folder, each, designs[each], draw(graph, each, designs[each])) for each in subjects]
