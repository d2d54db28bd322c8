"""The starts of commands that the tests and the benchmarks run."""

# Without -noreset, the server refuses connections for a moment after each client has left.
XVFB_RUN = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24 -noreset"]


def mpirun(ranks):
    # There may be fewer cores than ranks, and a waiting rank would spin on one that another needs.
    return ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none",
            "--mca", "mpi_yield_when_idle", "1", "-np", str(ranks)]
