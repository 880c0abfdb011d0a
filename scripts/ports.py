"""Ports for the servers of the tests and benchmarks, which run side by side."""

import atexit
import socket
from contextlib import suppress

# Lower than the ports that a system gives out by itself, as it does to Jupyter's kernels.
PORTS = range(20_000, 32_768)


def spare_port() -> int:
    """A port that no other caller gets while this process lives, even with its server stopped.

    The process claims the number by holding the UDP port of that number, which no server needs.
    """
    for port in PORTS:
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as claim:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
            atexit.register(claim.dup().close)
            return port
    raise RuntimeError(f"No port from {PORTS[0]} to {PORTS[-1]} is free.")
