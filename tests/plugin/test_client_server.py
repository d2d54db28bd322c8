"""A client of a parallel pvserver gets the serial result."""

import subprocess
import unittest

import parallel_results
import support
from launchers import mpirun

OWN_NETWORK = ["unshare", "--map-root-user", "--net"]


class ClientServer(parallel_results.MatchesSerial, support.TestCase):
    @classmethod
    def setUpClass(cls):
        support.require_programs("mpirun", "pvserver", "unshare", "ip")
        if subprocess.run([*OWN_NETWORK, "true"], capture_output=True).returncode != 0:
            raise unittest.SkipTest("no private network namespace can be made for pvserver")
        script = str(parallel_results.FOLDER / "client_server.sh")
        cls.results = parallel_results.results_of(
            lambda path: [*OWN_NETWORK, script, path, *mpirun(2)])


if __name__ == "__main__":
    support.main()
