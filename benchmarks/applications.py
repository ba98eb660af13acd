"""Scores the engine on small applications that were written and labelled from the rule pages alone.

Run it as `python -m benchmarks.applications`. They are no fixtures: what they show is an estimate for unseen code only
as long as the engine is not tuned to them.
"""

import tempfile
from pathlib import Path

from benchmarks.labels import Labels, as_labels, findings_of, lay_out
from benchmarks.scoring import score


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
    result = score(expected, found)
    for title, label in result.details():
        print(f"{title}:", *label)
    print(f"{len(projects)} applications: {result.summary()}")


if __name__ == "__main__":
    main()
