"""Runs every rule over what one analysis saw."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from flake8_interactions.findings import Finding, Fix, Origin, Rule
from flake8_interactions.fixes.spelling import example_for
from flake8_interactions.flow.observations import Observations, observe
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.flow.scheduling import cause_of
from flake8_interactions.rules import all_rules
from flake8_interactions.rules.reports import CHECKS, Report
from flake8_interactions.rules.unchecked import unchecked
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir


class Task(NamedTuple):
    targets: set[str]
    fixes: bool
    exhaustive: bool


class Outcome(NamedTuple):
    findings: list[Finding]
    using_api: set[str]
    calling_sdk: set[str]
    reading_output_text: set[str]


def run_rules(project: Project, task: Task, seeds: list[str], progress: Callable[[str], None]) -> Outcome:
    try:
        seen = observe(project, seeds, task.exhaustive, progress)
        findings = [*_findings(seen, task)]
    except Exception as error:  # Our own failure. Halving the seeds finds the file, and spares the others.
        if len(seeds) == 1:
            spoiled = task.targets.intersection(seeds) or task.targets.intersection(project.relatives(seeds))
            failed = [unchecked(path, cause_of(error)) for path in sorted(spoiled)]
            return Outcome(failed, set(), set(), set())
        half = len(seeds) // 2
        first, second = (run_rules(project, task, part, progress) for part in (seeds[:half], seeds[half:]))
        paths = (one | other for one, other in zip(first[1:], second[1:], strict=True))
        return Outcome(first.findings + second.findings, *paths)
    sends = [send for send in seen.sends if send.source.evidence is not Evidence.CLIENT]
    places = [send.place for send in sends] + [read.place for read in seen.reads] + [test.place for test in seen.tests]
    using_api = {place.activation.context.module.path for place in places}
    using_api.update(finding.location.path for finding in findings)
    findings += [unchecked(path, cause) for path, cause in seen.failures.items() if path in task.targets]
    return Outcome(
        findings,
        using_api,
        {send.place.activation.context.module.path for send in sends if send.source.evidence is Evidence.CALL},
        {read.place.activation.context.module.path for read in seen.reads_named["output_text"]},
    )


def _findings(seen: Observations, task: Task) -> Iterator[Finding]:
    for rule in all_rules().values():
        reported: set[ir.Node] = set()
        for report in CHECKS[rule](seen) if rule in CHECKS else ():
            if report.token not in reported and report.token.snippet.page.path in task.targets:
                reported.add(report.token)
                yield _finding(rule, report, _fix(seen, report) if task.fixes else None)


def _fix(seen: Observations, report: Report) -> Fix | None:
    try:
        return report.fix() if report.fix else None
    except Exception as error:  # Our own failure. The finding stands without its fix.
        seen.failures[report.token.snippet.page.path] = cause_of(error)
        return None


def _finding(rule: Rule, report: Report, fix: Fix | None) -> Finding:
    source = report.source
    is_sent = report.is_sent and source is not None and source.evidence in (Evidence.CALL, Evidence.REQUEST)
    return Finding(
        rule,
        report.message,
        report.token.location,
        Origin("sent by the call" if is_sent else source.evidence.value, source.node.location) if source else None,
        fix,
        report.example and example_for(report.token, report.example),
    )
