"""The web server and its workers."""

import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from collection.errors import Refused

# Enough that a long download or a cold thumbnail does not hold up a page.
THREADS_A_WORKER = 8
SECONDS_TO_FINISH_REQUESTS = 3
LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def free_address(host: str, port: int) -> str:
    """Return the host as a number. The server shares ports, so without this check a second site would start too."""
    advice = "Choose another with --host or --port."
    if not 0 < port < 2**16:
        raise Refused(f"There is no port {port}. {advice}")
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return str(probe.getsockname()[0])
    except (OSError, TypeError) as error:
        raise Refused(f"Cannot listen on {host}:{port} ({error}). {advice}") from error


def run_server(address: str, port: int, workers: int, announce: Callable[[], None]) -> None:
    """Serve until a signal ends it. `announce` is called only once the port answers, as people click at once."""
    server = Granian(
        "browser.server.processes:web_application",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        workers=workers,
        blocking_threads=THREADS_A_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH_REQUESTS,
        log_level=LogLevels.error,
    )
    if hasattr(signal, "SIGHUP"):
        # The server would take a closed terminal for a wish to reload, and go on holding the port.
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))

    def wait_and_announce() -> None:
        while not _is_listening(LOOPBACK_OF.get(address, address), port):
            time.sleep(0.05)
        announce()

    threading.Thread(target=wait_and_announce, daemon=True).start()
    server.serve()


def _is_listening(address: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((address, port), timeout=1):
        return True
    return False
