"""Splits the files that mention the API into parts, and analyses each: here, or in several processes.

The parts depend on the files alone, so the findings do not depend on the number of jobs. Each part can read any file.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import accumulate

from flake8_interactions import limits
from flake8_interactions.findings import UsageError
from flake8_interactions.running import Outcome, Task, run_rules
from flake8_interactions.sources.discovery import ancestors
from flake8_interactions.sources.project import Project

# An analysis is one large cycle, which takes a tenth of its time to free. So it is left until this many objects are.
MAX_GARBAGE = 600_000
RECURSION_LIMIT = 30_000

_worker: tuple[Project, Task]


def analyse(
    project: Project, sizes: dict[str, int], task: Task, jobs: int, progress: Callable[[str], None]
) -> list[Outcome]:
    total, paths = sum(sizes.values()), sorted(sizes)
    least = max(limits.PART_SIZE, total // limits.PARTS)
    parts = _split(paths, sizes, least) if total >= limits.UNSPLIT_SIZE else [paths]
    if jobs == 1 or len(parts) == 1:
        with _tuned_interpreter():
            return [_run(project, task, part) for part in parts]
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait

    project.index_imports(paths)  # Or every worker would search the whole project.
    largest_first = sorted(parts, key=lambda part: -sum(map(sizes.__getitem__, part)))
    try:
        with ProcessPoolExecutor(min(jobs, len(parts)), initializer=_start_worker, initargs=(project, task)) as pool:
            futures = {part[0]: pool.submit(_run_in_worker, part) for part in largest_first}
            while unfinished := wait(futures.values(), timeout=0.1).not_done:
                progress(f"Following values: {len(parts) - len(unfinished)} of {len(parts)} parts")
            return [futures[part[0]].result() for part in parts]
    except BrokenExecutor as error:
        raise UsageError("a worker process was killed, perhaps for lack of memory; --jobs 1 needs less") from error


def _split(paths: list[str], sizes: dict[str, int], least: int) -> list[list[str]]:
    """Cut where the paths part soonest, and never inside a Python package: both halves would read all of it."""
    before = [0, *accumulate(map(sizes.__getitem__, paths))]
    cuts, is_in_package = [], cache(_is_in_package)
    for position in range(1, len(paths)):
        smaller = min(before[position], before[-1] - before[position])
        shared = os.path.commonpath(paths[position - 1 : position + 1]) if smaller >= least else None
        if shared and not is_in_package(shared):
            cuts.append((shared.count(os.sep), -smaller, position))
    if not cuts:
        return [paths]
    position = min(cuts)[-1]
    return _split(paths[:position], sizes, least) + _split(paths[position:], sizes, least)


def _is_in_package(folder: str) -> bool:
    """A package's subfolders need no `__init__.py` of their own."""
    return any(os.path.exists(os.path.join(above, "__init__.py")) for above in ancestors(folder))


def _run(project: Project, task: Task, seeds: list[str]) -> Outcome:
    if gc.get_count()[0] > MAX_GARBAGE:
        gc.collect(0)  # With the collector off, the youngest generation is all that was made since.
    return run_rules(project, task, seeds)


def _start_worker(project: Project, task: Task) -> None:
    import signal
    import threading

    global _worker
    _worker = project, task
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()
    gc.freeze()


def _end_with_parent() -> None:
    """However the command ends, also by a signal that it cannot catch. A worker would wait for work for ever."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_in_worker(seeds: list[str]) -> Outcome:
    with _tuned_interpreter():
        return _run(*_worker, seeds)


@contextmanager
def _tuned_interpreter() -> Iterator[None]:
    """The collector would walk the growing IR again and again. flake8 hosts us, so all is put back."""
    was_collecting, limit = gc.isenabled(), sys.getrecursionlimit()
    gc.disable()
    sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if was_collecting:
            gc.enable()
