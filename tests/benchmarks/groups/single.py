"""The groups with one small table each: a Stepwise step, ManifoldMap, and memory per rank."""

from bench import JOBS, Bench
from groups.rolls import TURNS, roll, shape_errors
from jobs.meter import Figures
from launchers import mpirun
from tables import COST, OURS, print_table, time_ratio


def stepwise(bench: Bench) -> Figures:
    size = bench.size(5000, 500)
    step = bench.core("step", roll(size)[0])
    step.update(size=size, ratio=step["plain_seconds"] / step["seconds"])
    print_table({"Points": "size", "A Stepwise step, seconds": "seconds",
                 "Scalar all-pairs loop, seconds": "plain_seconds", "Times ours": "ratio",
                 "Relative difference of the distance sums": "difference"}, [step])
    return step


def mapping(bench: Bench) -> Figures:
    size = bench.size(1_000_000, 3000)
    (points, truth), (new_points, new_truth) = roll(size), roll(size, seed=1)
    fitted, fresh = bench.save("fitted", points), bench.save("fresh", new_points)
    fit = bench.own("embed", shape_errors(truth), samples=fitted)
    placed = bench.own("place", shape_errors(new_truth), fitted=fitted, fresh=fresh)
    rows = [fit | {"method": OURS, "size": size},
            placed | {"method": "ManifoldMap", "size": size, "ratio": time_ratio(placed, fit)}]
    print_table({"Points": "size", "Filter": "method", **COST, "Times the fit": "ratio",
                 "Shape error": "error"}, rows)
    return {"rows": rows}


def mpi(bench: Bench) -> Figures:
    size = bench.size(3_000_000, 6000)
    rows = []
    for ranks in (1, 2, 3):
        records = bench.records([*mpirun(ranks), "pvbatch", "--dr", "--symmetric",
                                 str(JOBS / "own.py")], job="piece", count=size, turns=TURNS)
        worst = {key: max(record[key] for record in records if key in record)
                 for key in set().union(*records)}
        rows.append(worst | {"size": size, "ranks": ranks})
    print_table({"Points": "size", "Ranks": "ranks", "Seconds": "seconds",
                 "Peak MB of the fullest rank": "megabytes", "Worst shape error": "error"}, rows)
    return {"rows": rows}
