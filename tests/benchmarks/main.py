"""Runs groups of measurements, prints their Markdown tables, and saves their figures as JSON."""

import argparse
import json
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

from bench import Bench, Skipped
from groups import dimension, limits, meshes, others, plot, robust, roll, single, wide

GROUPS = {"stepwise": single.stepwise, "map": single.mapping, "mpi": single.mpi,
          "meshes": meshes.run, "charts": meshes.charts, "wide": wide.run, "robust": robust.run,
          "roll": roll.run, "dimension": dimension.run, "ensembles": dimension.ensembles,
          "others": others.run, "limits": limits.run, "plot": plot.run}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("tests/benchmarks/run", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP",
                        help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--data", type=Path, default=os.environ.get("MANIFOLD_DATA_DIR") or None,
                        help="the folder of public data (default: $MANIFOLD_DATA_DIR)")
    parser.add_argument("--peers", type=Path,
                        help="the peers' environment, made if absent (default: build/peers)")
    parser.add_argument("--results", type=Path,
                        help="the folder for the JSON files (default: build/benchmarks)")
    parser.add_argument("--limit", type=int, default=100, help="the seconds that a run may take")
    parser.add_argument("--reuse-peers", action="store_true",
                        help="take the peers' saved figures where there are any")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to try the harness")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    options.peers = options.peers or options.build / "peers"
    options.results = options.results or options.build / "benchmarks"
    if options.quick:
        options.results /= "quick"
    return options


def main() -> int:
    options = parse_options()
    options.results.mkdir(parents=True, exist_ok=True)
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for name in options.groups or GROUPS:
            print(f"## {name}\n", flush=True)
            start = time.perf_counter()
            try:
                if figures := GROUPS[name](bench):
                    (options.results / f"{name}.json").write_text(json.dumps(figures, indent=1))
            except Skipped as reason:
                print(f"Skipped: {reason}\n")
            except Exception:  # The other groups are still worth having.
                traceback.print_exc()
                failures += 1
            print(f"This group took {time.perf_counter() - start:.0f} s.\n", flush=True)
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
