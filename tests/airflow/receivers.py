"""Local stand-ins for what receives alerts."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, answer = 200, b"ok"
        if self.path.startswith("/broken"):
            status, answer = 500, b"error"
        # Slack's incoming webhooks: /services/TEAM/BOT/TOKEN, and a body with `text`.
        elif self.path.startswith("/services/") and self.path != "/services/T0/B0/token":
            status, answer = 403, b"invalid_token"
        elif self.path.startswith("/services/") and not body.get("text"):
            status, answer = 400, b"no_text"
        else:
            self.server.posts.append((self.path, body))
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass


@contextmanager
def http_receiver(host="127.0.0.1"):
    """A server whose `posts` are the paths and JSON bodies that it accepted."""
    with ThreadingHTTPServer((host, 0), _Handler) as server:
        server.posts, server.url = [], f"http://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
