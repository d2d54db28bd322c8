"""A clean Swiss roll of growing size, beside the peers."""

import os

import numpy as np

from bench import Bench, Score
from groups.rolls import COUNTS, ERRORS, error_of, peer_run, roll, shape_errors, sweep
from jobs.meter import Figures
from tables import COST, OURS, print_table, time_ratio

# A peer is not started if this many times its time on a tenth of the points is over the limit.
LEAST_GROWTH = 8
# Isomap holds three n x n matrices of doubles.
ISOMAP_BYTES_PER_PAIR = 24
# From this size on, where a run takes minutes, a peer's slower setting must halve its error.
LARGE = 100_000


def is_outdone(run: Figures, runs: list[Figures]) -> bool:
    return "note" not in run and any(
        other["seconds"] < run["seconds"] and error_of(other) < 2 * error_of(run)
        for other in runs if other["method"] == run["method"] and "note" not in other)


def obstacle(bench: Bench, earlier: Figures, all_earlier: list[Figures], size: int) -> str | None:
    """Why a peer is not run on the next size."""
    needed = ISOMAP_BYTES_PER_PAIR * size ** 2
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    if earlier["method"] == "Isomap" and needed > memory:
        return f"not run: needs {needed / 1e9:,.0f} GB"
    if earlier.get("note", "").startswith("not run"):
        return earlier["note"]
    if "note" in earlier:
        return f"not run: {earlier['note'].partition(':')[0]} on {earlier['size']:,} points"
    if LEAST_GROWTH * earlier.get("seconds", 0) > bench.options.limit:
        return f"not run: {earlier['seconds']:.0f} s on {earlier['size']:,} points"
    if size >= LARGE and is_outdone(earlier, all_earlier):
        return f"not run: the slower setting on {earlier['size']:,} points"
    return None


def first_peer_runs(bench: Bench, samples: str, score: Score) -> list[Figures]:
    """The best count is chosen here, on the smallest size."""
    runs = []
    for method in COUNTS:
        default, best = sweep(bench, method, samples, score)
        if best is default:
            runs.append(default | {"setting": "default, best"})
        else:
            runs += [default | {"setting": "default"}, best | {"setting": "best"}]
    return runs


def repeat(bench: Bench, earlier: Figures, samples: str, score: Score) -> Figures:
    """LTSA's best count can be too few for more points; the next larger ones are then tried."""
    method, count = earlier["method"], earlier["count"]
    figures = peer_run(bench, method, count, samples, score)
    for larger in sorted(COUNTS[method]) if "best" in earlier["setting"] else ():
        if larger > count and figures.get("note", "").startswith("failed"):
            figures = peer_run(bench, method, larger, samples, score)
    return figures


def next_peer_runs(bench: Bench, all_earlier: list[Figures], size: int, samples: str,
                   score: Score) -> list[Figures]:
    runs = []
    for earlier in all_earlier:
        kept = {key: earlier[key] for key in ("method", "count", "setting")}
        note = obstacle(bench, earlier, all_earlier, size)
        runs.append(kept | ({"note": note} if note else repeat(bench, earlier, samples, score)))
    return runs


def landmark_isomap(bench: Bench, points: np.ndarray, score: Score, ours: Figures) -> Figures:
    figures = bench.core("isomap", points, score)
    return figures | {"method": "Landmark Isomap", "setting": "20 landmarks", "size": len(points),
                      "ratio": time_ratio(figures, ours)}


def run(bench: Bench) -> Figures:
    own: list[Figures] = []
    peers: list[Figures] = []
    rows: list[Figures] = []
    for size in bench.size((1000, 10_000, 100_000, 1_000_000), (300, 600)):
        points, truth = roll(size)
        samples, score = bench.save(f"roll{size}", points), shape_errors(truth)
        ours = bench.own("embed", score, samples=samples)
        search = bench.core("search", points)
        ours.update(method=OURS, setting="default", size=size, search_seconds=search["seconds"],
                    over_search=time_ratio(ours, search),
                    search_gain=search["library_seconds"] / search["seconds"],
                    growth=time_ratio(ours, own[-1]) if own else None)
        own.append(ours)
        peers = (next_peer_runs(bench, peers, size, samples, score)
                 or first_peer_runs(bench, samples, score))
        peers = [peer | {"size": size, "ratio": time_ratio(peer, ours)} for peer in peers]
        baseline = landmark_isomap(bench, points, score, ours)
        rows += [ours, baseline, *peers]
        print_table({"Points": "size", "Method": "method", "Setting": "setting",
                     "Neighbours": "count", **COST, "Times ours": "ratio", **ERRORS},
                    [ours, baseline, *peers])
    print_table({"Points": "size", "Seconds": "seconds", "Times the size before": "growth",
                 "k-d tree search, seconds": "search_seconds", "Times the search": "over_search",
                 "nanoflann over the search": "search_gain"}, own)
    played = bench.own("play", samples=samples) | {"size": size}
    print_table({"Points": "size", "Frames": "frames", "Seconds to solve and play": "seconds",
                 "Peak MB": "megabytes"}, [played])
    return {"rows": rows, "played": played}
