"""A stand-in on loopback for a service with OpenAI's embeddings API."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

from tests.support.website import HANG_UP

MODEL = "Xenova/all-MiniLM-L6-v2"
MEANINGS = {"automobile": "car", "physician": "doctor", "preserve": "marmalade"}


def vector_of(text, dimensions=32, model="small"):
    """The sum of a random vector for each word. Words of one meaning have the same one."""
    words = {MEANINGS.get(word, word) for word in re.findall(r"\w+", text.lower())}
    draws = [Random(f"{model} {word}") for word in words or [""]]
    return [sum(draw.gauss() for draw in draws) for _ in range(dimensions)]


def error(status, message, kind="invalid_request_error", **headers):
    return status, {"error": {"message": message, "type": kind, "param": None, "code": None}}, headers


class EmbeddingServer:
    """`trouble` is a function of a request's texts, and may give an answer in place of their vectors."""

    def __init__(self):
        self.dimensions = 32
        self.trouble = lambda texts: None
        self.alter = lambda text, item: item  # Of one text's entry in the answer.
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def settings(self, **others):
        return {"model": "small", "url": self.url} | others

    def take_texts(self):
        """Those that were sent since the last call."""
        requests, self.requests = self.requests, []
        return [text for request in requests for text in request["input"]]

    def answer(self, request):
        self.requests.append(request)
        texts = request["input"]
        dimensions = request.get("dimensions") or request.get("output_dimension") or self.dimensions
        if request["path"].partition("?")[0] != "/v1/embeddings":
            return error(404, "Invalid URL")
        if not all(texts) or len(texts) > 2048:
            return error(400, "'$.input' is invalid.")
        if request["model"].startswith("voyage-") and {"encoding_format", "dimensions"} & set(request):
            return 400, {"detail": "The request has an argument that is not supported."}, {}
        if answer := self.trouble(texts):
            return answer
        data = [
            {"object": "embedding", "index": index, "embedding": vector_of(text, dimensions, request["model"])}
            for index, text in enumerate(texts)
        ]
        data = list(map(self.alter, texts, data))
        return 200, {"object": "list", "data": data[::-1], "model": request["model"]}, {}

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request |= {"path": self.path, "authorization": self.headers["Authorization"]}
        answer = self.server.service.answer(request)
        if answer is HANG_UP:
            return
        status, body, headers = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
