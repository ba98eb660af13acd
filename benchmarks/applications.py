"""Scores the engine on small applications that were written and labelled from the rule pages alone.

Run it as `python -m benchmarks.applications`. They are no fixtures: what they show is an estimate for unseen code only
as long as the engine is not tuned to them.
"""

import tempfile
from pathlib import Path

from benchmarks.corpus import share
from benchmarks.labels import Labels, as_labels, findings_of, lay_out


def main() -> None:
    projects = sorted(Path(__file__).with_suffix("").iterdir())
    expected, found = Labels(), Labels()
    for project in projects:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch).resolve()
            labels = lay_out(project, folder)
            findings = as_labels(findings_of([folder]), folder, labels)
        expected.update((project.name, *label) for label in labels.elements())
        found.update((project.name, *label) for label in findings.elements())
    for title, labels in ("missed", expected - found), ("false", found - expected):
        for label in sorted(labels.elements()):
            print(f"{title}:", *label)
    right = (found & expected).total()
    precision, recall = share(right, found.total()), share(right, expected.total())
    print(f"{len(projects)} applications: precision {precision}, recall {recall}")


if __name__ == "__main__":
    main()
