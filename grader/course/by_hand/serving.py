"""Serves the markers' pages, and stores each change as it is made."""

import hmac
import json
import logging
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, request
from pydantic import TypeAdapter, ValidationError
from waitress.server import create_server

from grader.course.by_hand.desk import Desk
from grader.course.by_hand.entries import Entry, append_entries
from grader.course.by_hand.review import open_desk
from grader.course.folder import Folder, content_of
from grader.errors import InputError, TracemarkError
from grader.storage import write_atomically

LOOPBACK = "127.0.0.1"
LOOK_SECONDS = 1.0
"""How often the folder is looked at for changes."""
MOST_BYTES = 20_000_000
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Office:
    """The desk that all the markers share, kept in step with the folder."""

    def __init__(self, folder: Folder, markers: Sequence[str] | None) -> None:
        self.folder = folder
        self.feed: list[Entry] = []
        """Every entry, in the order in which this server met it. A page asks for those after the last."""
        self.run = secrets.token_hex(4)
        self.problem = ""
        """Why the gradebook does not follow the marks."""
        self._known: set[str] = set()
        self._lock = threading.Lock()
        self._seen: object = None
        self.desk = self._show(open_desk(folder, markers))
        self.tokens = self._tokens()

    def store(self, entries: Sequence[Entry]) -> None:
        with self._lock:
            if new := [entry for entry in entries if entry.id not in self._known]:
                append_entries(self.folder, self.desk.scheme.name, new)
                self._add(new)

    def catch_up(self) -> None:
        """Brings the gradebook, the reports and the desk up to date, if the folder has changed."""
        try:
            paths = (self.folder.record, self.folder.decisions, *sorted(self.folder.marks.iterdir()))
            now = [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths if path.exists()]
            if now != self._seen or self.problem:
                self.desk = self._show(open_desk(self.folder, list(self.tokens)))
                self._seen, self.problem = now, ""
        except (TracemarkError, OSError) as error:
            self.problem = str(error)

    def _show(self, desk: Desk) -> Desk:
        with self._lock:
            self._add([entry for entry in desk.entries if entry.id not in self._known])
        return desk

    def _add(self, entries: list[Entry]) -> None:
        self.feed += entries
        self._known.update(entry.id for entry in entries)

    def _tokens(self) -> dict[str, str]:
        """Each marker keeps theirs, so that an open page carries on when the server starts again."""
        path, kept = self.folder.private / "tokens.json", {}
        with suppress(ValueError):
            kept = json.loads(content_of(path) or "{}")
        tokens = {marker: kept.get(marker) or secrets.token_urlsafe(18) for marker in self.desk.shares}
        write_atomically(path, json.dumps(tokens), mode=0o600)
        return tokens


def application(office: Office, url: str = "") -> Flask:
    """`url` is where a proxy shows the pages, if one does."""
    app, outside = Flask(__name__, static_folder=None), urlsplit(url)
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost", *filter(None, [outside.hostname])]
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    some_entries = TypeAdapter(list[Entry])

    @app.before_request
    def admit() -> None:
        origins = (None, f"http://{request.host}", f"{outside.scheme}://{outside.netloc}")
        given = (request.view_args or {}).pop("token", "").encode(errors="replace")
        markers = [
            name for name, token in office.tokens.items() if hmac.compare_digest(token.encode(), given)
        ]
        if request.routing_exception is None and (request.origin not in origins or not markers):
            abort(403, "Open the link that `tracemark review --serve` printed for you.")
        g.marker = "".join(markers)

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.get("/<token>/")
    def page() -> str:
        return office.desk.page(g.marker, is_served=True)

    @app.get("/<token>/work")
    def work() -> dict[str, str]:
        desk, id = office.desk, request.args["id"]
        if id not in desk.shares[g.marker] or desk.pieces[id].result.work != request.args["work"]:
            abort(404)
        return {"html": desk.works(g.marker, [id], "files")}

    @app.get("/<token>/files/<work>/<path:name>")
    def document(work: str, name: str) -> Response:
        desk = office.desk
        pieces = (desk.pieces[id] for id in desk.shares[g.marker])
        files = next((desk.documents(each) for each in pieces if each.result.work == work), {})
        if name not in files:
            abort(404)
        return Response(
            files[name], mimetype="application/octet-stream", headers={"Content-Disposition": "attachment"}
        )

    @app.post("/<token>/entries")
    def exchange() -> dict[str, Any]:
        """Stores a page's new entries, and answers with those that it has not had."""
        try:
            entries = some_entries.validate_python(request.get_json())
        except ValidationError:
            abort(400)
        if any(entry.marker != g.marker for entry in entries):
            abort(400)
        office.store(entries)
        since = request.args.get("since", 0, int) if request.args.get("run") == office.run else 0
        news = [entry.model_dump(exclude_defaults=True) for entry in office.feed[since:]]
        state = {"run": office.run, "basis": office.desk.basis, "problem": office.problem}
        return {"entries": news, "since": since + len(news), **state}

    return app


def serve(office: Office, port: int, url: str, announce: Callable[[dict[str, str]], None]) -> None:
    """Serves until Ctrl-C. `announce` is given each marker's link."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server: Any = create_server(application(office, url), host=LOOPBACK, port=port, threads=8)
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
        ) from error
    ended = threading.Event()

    def follow() -> None:
        while not ended.wait(LOOK_SECONDS):
            office.catch_up()

    follower = threading.Thread(target=follow, daemon=True)
    follower.start()
    root = url.rstrip("/") or f"http://{LOOPBACK}:{server.effective_port}"
    announce({marker: f"{root}/{token}/" for marker, token in office.tokens.items()})
    try:
        server.run()
    finally:
        ended.set()
        follower.join()
        server.close()
        office.catch_up()
