"""A forward proxy on loopback that leads every request to one test website, whatever host it names."""

import select
import socket
import threading
from contextlib import suppress
from http.client import parse_headers
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class TunnellingProxy(ThreadingTCPServer):
    """Answers CONNECT. For plain http a Website serves as the proxy: its paths are then whole URLs."""

    daemon_threads = True

    def __init__(self, website, authorization):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.destination = ("127.0.0.1", urlsplit(website.origin).port)
        self.authorization = authorization
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class _Tunnel(StreamRequestHandler):
    def handle(self):
        method, target, _ = self.rfile.readline().decode().split()
        headers = parse_headers(self.rfile)
        self.server.requests.append((target, headers))
        if headers["Proxy-Authorization"] != self.server.authorization:
            self.wfile.write(b"HTTP/1.1 407 Who is there\r\n\r\n")
            return
        if method != "CONNECT":
            self.wfile.write(b"HTTP/1.1 502 Only tunnels\r\n\r\n")
            return
        with socket.create_connection(self.server.destination) as upstream, suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            other_end = {self.connection: upstream, upstream: self.connection}
            while True:
                for end in select.select(list(other_end), [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other_end[end].sendall(data)
