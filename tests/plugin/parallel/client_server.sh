#!/bin/sh
# Runs job.py against a server of two ranks. pvserver listens on every interface, so this must be
# started in a network namespace of its own, which has only the loopback interface.
# Usage: unshare --net client_server.sh RESULT_FILE MPIRUN...
set -eu
result=$1
shift
port=11111
log=$result.log

if [ "$(ip -oneline link show up | wc -l)" -ne 0 ]; then
  echo "This is not a new network namespace." >&2
  exit 1
fi
ip link set lo up

"$@" pvserver --hostname=127.0.0.1 --server-port=$port --disable-xdisplay-test >"$log" 2>&1 &
server=$!
trap 'kill $server 2>/dev/null || true' EXIT
until grep -q "Accepting connection" "$log"; do
  kill -0 $server || { cat "$log"; exit 1; }
  sleep 0.2
done
pvpython --dr "$(dirname "$0")/job.py" "$result" $port
