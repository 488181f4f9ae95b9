"""Listening, on this computer only."""

import errno
import socket

import uvicorn

from dplus.base.errors import DplusError
from dplus.base.files import os_reason
from dplus.base.i18n import _
from dplus.web.app import create_app
from dplus.web.site import Site

HOST = "127.0.0.1"
LAST_PORT = 65_535
KEEP_ALIVE_SECONDS = 600


class Server:
    """It listens once made, so a browser that is quicker than `run` only waits. Port 0 is any."""

    def __init__(self, site: Site, port: int) -> None:
        config = uvicorn.Config(
            create_app(site),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            # A request sent just as an idle connection closes is lost, so let clients close first.
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=3,
        )
        self._uvicorn = uvicorn.Server(config)
        self.socket = _listen(port)
        self.url = f"http://{HOST}:{self.socket.getsockname()[1]}/"

    def run(self) -> None:
        """Until Ctrl+C, or `stop` from another thread."""
        with self.socket:
            self._uvicorn.run([self.socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= LAST_PORT:
        raise DplusError(_("A port is a number from 0 to {limit}.", limit=LAST_PORT))
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            text = _(
                "Port {port} is in use, perhaps by another dplus. "
                "Stop that program, or choose another port with --port.",
                port=port,
            )
        else:
            text = _(
                "Cannot listen on port {port}: {reason}. Choose another with --port.",
                port=port,
                reason=os_reason(error),
            )
        raise DplusError(text) from error
    # Connections inherit it. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
