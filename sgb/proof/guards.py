"""Keeps other sites out. Any page that the editor has open can send requests to this computer."""

import hmac
import secrets

from flask import Flask, Response, abort, g, request

HOST = "127.0.0.1"
# The header in which the page sends the secret that only it can have read.
TOKEN = "X-Proof-Token"


def guard(app: Flask, port: int) -> None:
    """Each request gets `g.token` for the page's writes, and `g.nonce` for its script."""
    # A foreign name that leads here is a site that has pointed its DNS at this computer.
    hosts = {name + (f":{port}" if port != 80 else "") for name in (HOST, "localhost")}
    token = secrets.token_urlsafe()

    @app.before_request
    def admit() -> None:
        g.nonce = secrets.token_urlsafe()
        headers = request.headers
        if headers.get("Host") not in hosts:
            abort(403, f"This page answers only at http://{HOST}:{port}/.")
        own = f"http://{headers['Host']}"
        foreign = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        # A link may lead here from anywhere.
        if headers.get("Origin", own) != own or (foreign and headers.get("Sec-Fetch-Dest") != "document"):
            abort(403, "Another site may not use this page.")
        if request.method not in ("GET", "HEAD"):
            sent = headers.get(TOKEN, "").encode()
            if "Origin" not in headers or not hmac.compare_digest(sent, token.encode()):
                abort(403, "Only the page of 'sgb-html proof' may write.")
        g.token = token

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src 'nonce-{g.nonce}'; style-src 'unsafe-inline'; img-src 'self'; "
            "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers.setdefault("Cache-Control", "no-store")
        return response
