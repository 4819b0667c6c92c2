"""A requests adapter whose connections obey the address guard and the download's deadline."""

import http.client
import socket
from contextvars import ContextVar
from typing import Any

from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool, HTTPResponse, HTTPSConnectionPool, PoolManager
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.util.connection import create_connection

from sitedex.fetch.http.deadlines import Deadline
from sitedex.fetch.http.guard import EVERYWHERE, Networks, is_permitted
from sitedex.reasons import Reason, Rejected

HOSTS_KEPT_OPEN = 32

current_deadline: ContextVar[Deadline] = ContextVar("current_deadline")


class GuardedAdapter(HTTPAdapter):
    """Connects only to public addresses and to `allowed` ones. Each adapter has connections of its own."""

    def __init__(self, allowed: Networks, connections_per_host: int) -> None:
        super().__init__(pool_connections=HOSTS_KEPT_OPEN, pool_maxsize=connections_per_host)
        _guard(self.poolmanager, allowed)

    def proxy_manager_for(self, proxy: str, **proxy_kwargs: Any) -> Any:
        manager = super().proxy_manager_for(proxy, **proxy_kwargs)
        if isinstance(manager, PoolManager) and manager.pool_classes_by_scheme["http"] is HTTPConnectionPool:
            _guard(manager, EVERYWHERE)  # These connect to the proxy, which the operator chose.
        return manager


class _FinalResponse(http.client.HTTPResponse):
    """Skips every 1xx response. http.client skips 100 Continue, but treats 103 Early Hints as final."""

    def _read_status(self) -> tuple[str, int, str]:
        version, status, phrase = super()._read_status()  # type: ignore[misc]
        return version, http.client.CONTINUE if status < http.client.OK else status, phrase


def _guard(manager: PoolManager, allowed: Networks) -> None:
    class Connection(HTTPConnection):
        response_class = _FinalResponse

        def _new_conn(self) -> socket.socket:
            """Resolves the name once and connects to the checked address, which prevents DNS rebinding."""
            *fallbacks, last = _permitted_addresses(self.host, self.port, allowed)
            deadline = current_deadline.get()
            for address in fallbacks:
                try:
                    return self._connect_to(address, deadline.remaining / 2)
                except OSError:
                    continue
            return self._connect_to(last, deadline.remaining)

        def _connect_to(self, address: str, seconds: float) -> socket.socket:
            if seconds <= 0:
                raise TimeoutError
            connection = create_connection((address, self.port), seconds, socket_options=self.socket_options)
            current_deadline.get().watch(connection)
            return connection

        def getresponse(self) -> HTTPResponse:  # type: ignore[override]
            current_deadline.get().watch(self.sock)
            return super().getresponse()

    class SecureConnection(Connection, HTTPSConnection):
        pass

    class Pool(HTTPConnectionPool):
        ConnectionCls = Connection

    class SecurePool(HTTPSConnectionPool):
        ConnectionCls = SecureConnection

    manager.pool_classes_by_scheme = {"http": Pool, "https": SecurePool}


def _permitted_addresses(hostname: str, port: int, allowed: Networks) -> list[str]:
    addresses = [str(info[4][0]) for info in socket.getaddrinfo(hostname.strip("[]"), port, type=socket.SOCK_STREAM)]
    if permitted := [address for address in addresses if is_permitted(address, allowed)]:
        return permitted
    raise Rejected(Reason.PRIVATE_ADDRESS, addresses[0])
