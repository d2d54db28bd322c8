"""Starts each measurement in a process of its own. Arrays travel as files in a scratch folder."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from jobs.meter import Figures

JOBS = Path(__file__).resolve().parent / "jobs"
PEER_PACKAGES = ("python=3.12", "scikit-learn", "umap-learn", "opentsne", "igl")
# These would hold the peers to old kernels, fewer threads or Debian's libraries.
NOT_FOR_PEERS = ("OPENBLAS_", "OMP_NUM_THREADS", "LD_LIBRARY_PATH", "PYTHONPATH")
TIMED_OUT = 124  # The status of timeout(1).

Score = Callable[[np.ndarray], Figures]
Size = TypeVar("Size")


class Skipped(Exception):
    """The group lacks what it needs."""


class Bench:
    """A run that gave no result has a "note" in place of its figures."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self._result = scratch / "result.npy"
        self._peers: subprocess.Popen[str] | None = None

    def size(self, full: Size, quick: Size) -> Size:
        return quick if self.options.quick else full

    def data(self, name: str) -> Path:
        if not self.options.data:
            raise Skipped("needs --data")
        return self.options.data.resolve() / name

    def save(self, name: str, values: np.ndarray) -> str:
        path = self.scratch / f"{name}.npy"
        np.save(path, values)
        return str(path)

    def records(self, command: Sequence[str], **arguments: Any) -> list[Figures]:
        """Runs a job of ParaView's, and returns what it reported, then a note if it failed."""
        report = self.scratch / "report.jsonl"
        report.write_text("")
        job = json.dumps(dict(arguments, report=str(report), result=str(self._result)))
        done = subprocess.run(["timeout", str(self.options.limit), *command], text=True,
                              env={**os.environ, "MANIFOLD_JOB": job}, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        records = [json.loads(line) for line in report.read_text().splitlines()]
        if done.returncode == TIMED_OUT:
            records.append({"note": f"over {self.options.limit} s"})
        elif done.returncode != 0 or not records:
            print(done.stdout, file=sys.stderr)
            records.append({"note": f"failed with status {done.returncode}"})
        return records

    def own(self, job: str, score: Score | None = None, **arguments: Any) -> Figures:
        """Runs a function of jobs/own.py in pvpython."""
        records = self.records(["pvpython", "--dr", str(JOBS / "own.py")], job=job, **arguments)
        return self._scored(records[-1], score)

    def core(self, part: str, points: np.ndarray, score: Score | None = None) -> Figures:
        path = self.scratch / "points.raw"
        points.tofile(path)
        program = self.options.build / "tests/benchmarks/core_timings"
        figures = json.loads(subprocess.check_output([program, part, path]))
        return figures | score(np.fromfile(path).reshape(len(points), -1)) if score else figures

    def peer(self, job: str, score: Score | None = None, **arguments: Any) -> Figures:
        """Runs a function of jobs/peers.py. The names of its files identify the input."""
        path = self.options.results / "peers.json"
        saved = json.loads(path.read_text()) if path.exists() else {}
        key = " ".join([job, *(Path(str(value)).stem for value in arguments.values())])
        if not (self.options.reuse_peers and key in saved):
            self._peers = self._peers or self._start_peers()
            assert self._peers.stdin and self._peers.stdout
            request = [job, arguments, str(self._result), self.options.limit]
            print(json.dumps(request), file=self._peers.stdin, flush=True)
            saved[key] = self._scored(json.loads(self._peers.stdout.readline()), score)
            path.write_text(json.dumps(saved, indent=1))
            print(f"{key}: {saved[key]}", file=sys.stderr)
        return saved[key]

    def _scored(self, figures: Figures, score: Score | None) -> Figures:
        if "note" in figures or not score:
            return figures
        found = np.load(self._result).astype(float)
        return figures | (score(found) if np.isfinite(found).all() else {"note": "gave NaN"})

    def _start_peers(self) -> subprocess.Popen[str]:
        python = self.options.peers / "bin/python"
        if not python.exists():
            try:
                subprocess.run(["micromamba", "create", "--yes", "--prefix", python.parents[1],
                                "--channel", "conda-forge", *PEER_PACKAGES],
                               check=True, stdout=sys.stderr)
            except FileNotFoundError:
                raise Skipped("needs micromamba, or --peers") from None
        inherited = {name: value for name, value in os.environ.items()
                     if not name.startswith(NOT_FOR_PEERS)}
        return subprocess.Popen([python, "-s", "-m", "jobs.peers"], text=True,
                                env={**inherited, "PYTHONPATH": str(JOBS.parent)},
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE)
