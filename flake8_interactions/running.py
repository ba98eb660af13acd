"""Runs every rule over what one analysis saw."""

import gc
from collections.abc import Iterator
from functools import cache
from itertools import chain
from operator import or_
from typing import NamedTuple

from flake8_interactions import schema
from flake8_interactions.findings import Finding, Fix, Location, Origin, OverworkError, Reason, Rule, cause_of
from flake8_interactions.fixes.spelling import example_for
from flake8_interactions.flow.analysis import Analysis, analyse
from flake8_interactions.flow.facts import Read, Send, Test, Words
from flake8_interactions.flow.roles import Evidence
from flake8_interactions.rules import all_rules
from flake8_interactions.rules.reports import CHECKS, Report
from flake8_interactions.rules.unchecked import unchecked
from flake8_interactions.rules.untraced import UNTRACED
from flake8_interactions.sources.project import Project
from flake8_interactions.syntax import ir


class Task(NamedTuple):
    targets: set[str]
    with_legacy_names: list[str]  # The targets that do not mention the API, but have one of its legacy names.
    fixes: bool
    strict: bool


class Outcome(NamedTuple):
    findings: list[Finding]
    traced: set[Location]  # The legacy names that a value of the API reaches.
    using_api: set[str]
    calling_sdk: set[str]
    reading_output_text: set[str]


def run_rules(project: Project, task: Task, seeds: list[str], *, is_retry: bool = False) -> Outcome:
    try:
        return _outcome(analyse(project, seeds, task.with_legacy_names, _search_words(), is_retry=is_retry), task)
    except Exception as error:  # The limit on work, or our own failure. Halving finds the file, and spares the others.
        is_retry |= isinstance(error, OverworkError)
        if len(seeds) == 1:
            spoiled = task.targets.intersection(seeds) or task.targets.intersection(project.relatives(seeds))
            return Outcome([unchecked(path, cause_of(error)) for path in sorted(spoiled)], set(), set(), set(), set())
    gc.collect(0)  # The analysis that failed may be very large, and the collector is off.
    half = len(seeds) // 2
    first, second = (run_rules(project, task, part, is_retry=is_retry) for part in (seeds[:half], seeds[half:]))
    return Outcome(first.findings + second.findings, *map(or_, first[1:], second[1:]))


def _outcome(analysis: Analysis, task: Task) -> Outcome:
    findings = [*_findings(analysis, task)]
    facts = analysis.facts
    sends = [send for send in facts.sends if send.origin.evidence is not Evidence.CLIENT]
    using_api = analysis.tied | {finding.location.path for finding in findings}
    uses: list[Send | Read | Test] = [*sends, *facts.reads, *facts.tests]
    using_api.update(_path(fact.node) for fact in uses)
    findings += [unchecked(path, cause) for path, cause in analysis.failures.items() if path in task.targets]
    legacy = {read.token.location for read in facts.reads_named["outputs"]}
    legacy |= {test.token.location for test in facts.tests if test.written in schema.RENAMED_EVENTS}
    return Outcome(
        findings,
        legacy - {finding.location for finding in findings if finding.rule == UNTRACED},
        using_api,
        {_path(send.node) for send in sends if send.origin.evidence is Evidence.CALL},
        {_path(read.node) for read in facts.reads_named["output_text"]},
    )


def merged_findings(outcomes: list[Outcome]) -> list[Finding]:
    """What one analysis could not trace, another may have."""
    traced = {location for outcome in outcomes for location in outcome.traced}
    found = (finding for outcome in outcomes for finding in outcome.findings)
    return [finding for finding in found if finding.rule != UNTRACED or finding.location not in traced]


def _path(node: ir.Node) -> str:
    return node.snippet.page.path


def _findings(analysis: Analysis, task: Task) -> Iterator[Finding]:
    """The fixes come last: their queries read more code, which must not change what is found."""
    reports: dict[tuple[Rule, ir.Node], Report] = {}
    for rule in all_rules().values():
        for report in CHECKS[rule].find(analysis.facts) if rule in CHECKS and (task.strict or not rule.strict) else ():
            if _path(report.token) in task.targets:
                reports.setdefault((rule, report.token), report)
    for (rule, _), report in reports.items():
        yield _finding(rule, report, _fix(analysis, report, task.targets) if task.fixes else None)


def _fix(analysis: Analysis, report: Report, targets: set[str]) -> Fix | Reason:
    try:
        fix = (report.fix and report.fix()) or Reason("what to write instead depends on what the code is for")
    except Exception as error:  # Our own failure. The finding stands without its fix.
        analysis.failures[_path(report.token)] = cause_of(error)
        return Reason(cause_of(error))
    if isinstance(fix, Fix) and fix.path not in targets:
        return Reason("the change belongs in a file that is not being checked", fix.edits[0].location)
    return fix


def _finding(rule: Rule, report: Report, fix: Fix | Reason | None) -> Finding:
    source = report.origin
    is_sent = report.is_sent and source is not None and source.evidence in (Evidence.CALL, Evidence.REQUEST)
    return Finding(
        rule,
        report.message,
        report.token.location,
        Origin("sent by the call" if is_sent else source.evidence.value, source.node.location) if source else None,
        fix if isinstance(fix, Fix) else None,
        report.example and example_for(report.token, report.example),
        fix if isinstance(fix, Reason) else None,
    )


@cache
def _search_words() -> Words:
    searches = [CHECKS[rule].search for rule in all_rules().values() if rule in CHECKS]
    return Words(*(tuple(dict.fromkeys(chain(*kind))) for kind in zip(*searches, strict=True)))
