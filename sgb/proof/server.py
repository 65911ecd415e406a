"""The addresses of `sgb-html proof`. Each names a chapter or a part of one, and none a path on the disk."""

import logging
import mimetypes
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import msgspec
from flask import Blueprint, Flask, Response, abort, current_app, g, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from sgb import catalog
from sgb.build.plan import OUTPUT, VOLUMES
from sgb.build.pool import Workers
from sgb.build.workflow import one_line
from sgb.errors import ConflictError, InputError
from sgb.proof import overview, page, progress, store
from sgb.proof.desk import Desk, Direction, Name, version_of
from sgb.proof.edits import Alike, Edit, RefusalError
from sgb.proof.guards import HOST, guard
from sgb.proof.output import Output
from sgb.review import summary
from sgb.review.diff import diff_folder
from sgb.templating import macros, render
from sgb.writers.html_text import page_id

_LARGEST_REQUEST = 1_000_000

front = Blueprint("front", __name__)
chapter = Blueprint("chapter", __name__, url_prefix="/volumes/<volume>/<stem>")


class _Services:
    def __init__(self) -> None:
        self.output = Output()
        self.desk = Desk(self.output.update)
        # In another process, so that a correction need not wait for a picture.
        self.painter = Workers(page.__name__)
        self.painting = threading.Lock()

    def close(self) -> None:
        self.painter.close()
        self.output.close()


class _Seen(msgspec.Struct):
    """The version of the chapter that the editor had before their eyes."""

    version: str


class _Change(_Seen):
    edit: Edit


class _Preview(_Seen):
    edit: Alike


class _Step(_Seen):
    direction: Direction


class _Mark(_Seen):
    page: int
    proofread: bool


@contextmanager
def serving(port: int) -> Iterator[BaseWSGIServer]:
    """A server for the repository in the working directory. At the end, `output/` is up to date."""
    catalog.folders_in(VOLUMES)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"port {port}", f"{cause}; choose another with --port") from None
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with listener, closing(_Services()) as services:
        port = listener.getsockname()[1]
        app = Flask(__name__, static_folder=None)
        app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
        app.extensions["proof"] = services
        guard(app, port)
        app.register_blueprint(front)
        app.register_blueprint(chapter)
        services.painter.warm(1)
        with make_server(HOST, port, app, threaded=True, fd=listener.fileno()) as server:
            yield server


def _services() -> _Services:
    services: _Services = current_app.extensions["proof"]
    return services


@front.app_errorhandler(HTTPException)
@front.app_errorhandler(InputError)
@front.app_errorhandler(OSError)
@front.app_errorhandler(RefusalError)
@front.app_errorhandler(msgspec.MsgspecError)
@front.app_errorhandler(UnicodeError)
def _refuse(error: Exception) -> tuple[str | dict[str, str], int]:
    if isinstance(error, HTTPException):
        reason, status = error.description or error.name, error.code or 500
    elif isinstance(error, InputError | OSError):
        reason, status = one_line(error), 409 if isinstance(error, ConflictError) else 422
    elif isinstance(error, RefusalError):
        reason, status = str(error), 422
    else:
        reason, status = f"That cannot be taken. Does the text hold a control character? ({error})", 400
    if request.accept_mimetypes.best == "application/json":
        return {"refused": reason}, status
    return render("proof/refused.html", reason=reason), status


@front.get("/")
def start() -> str:
    # The findings are those of `output/`.
    _services().output.wait()
    return render("proof/start.html", shelves=overview.shelves(), anchor=page_id)


@front.get("/changes")
def changes() -> str:
    _services().output.wait()
    return summary.as_html(diff_folder(OUTPUT, "HEAD"), home="/")


@chapter.url_value_preprocessor
def _take_name(_: str | None, values: dict[str, Any] | None) -> None:
    assert values is not None
    g.volume, g.stem = values.pop("volume"), values.pop("stem")


@chapter.before_request
def _find_chapter() -> None:
    for folder in catalog.folders_in(VOLUMES):
        sources = store.read(folder).volume.sources if folder.name == g.volume else ()
        for source in sources:
            if source.chapter.stem == g.stem:
                g.name, g.source = Name(folder, source.chapter.stem), source
                return
    abort(404, "No manifest has this chapter.")


@chapter.get("/")
def show() -> str:
    return page.whole(_services().desk.open(g.name), state(), g.nonce)


@chapter.get("/state")
def state() -> dict[str, Any]:
    """All that the page shows of the chapter, with the printed pages that the query names."""
    desk = _services().desk
    opened = desk.open(g.name)
    return {
        **status(),
        **page.parts(opened),
        "sheets": page.sheets(opened, request.args.getlist("page", int)),
        "undo": desk.can(g.name, "undo"),
        "redo": desk.can(g.name, "redo"),
    }


@chapter.get("/sheets")
def sheets() -> dict[str, Any]:
    opened = _services().desk.open(g.name)
    return {"version": opened.version, "sheets": page.sheets(opened, request.args.getlist("page", int))}


@chapter.get("/status")
def status() -> dict[str, Any]:
    """The page asks for it now and then, and so learns of a change that was made elsewhere."""
    output = _services().output
    trouble = "" if output.busy else output.troubles.get(g.name.folder, "")
    return {"version": version_of(g.source), "token": g.token, "building": output.busy, "trouble": trouble}


@chapter.get("/proofread")
def proofread() -> list[str]:
    return page.proofread(_services().desk.open(g.name))


@chapter.get("/print/<int:number>")
def printed_page(number: int) -> Response:
    services = _services()
    view = services.desk.open(g.name).view
    if number not in view.pages:
        abort(404)
    with services.painting:
        pdf = view.source.pdf
        picture = services.painter.run(pdf, page.picture, pdf, view.pages[number])
    # Its address changes with it.
    return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@chapter.get("/<folder>/<file>")
def figure(folder: str, file: str) -> Response:
    content = _services().desk.open(g.name).view.made.files.get(f"{folder}/{file}") or abort(404)
    return Response(content, mimetype=mimetypes.guess_type(file)[0])


@chapter.get("/changes")
def chapter_changes() -> dict[str, str]:
    _services().output.wait()
    name = f"{g.name.folder.name}/{g.name.stem}"
    changed = [each for each in diff_folder(OUTPUT, "HEAD").chapters if each.name == name]
    return {"html": macros("proof/panels.html").changes(changed)}


@chapter.post("/change")
def change() -> dict[str, Any]:
    asked = msgspec.json.decode(request.data, type=_Change)
    _services().desk.change(g.name, asked.version, asked.edit)
    return state()


@chapter.post("/preview")
def preview() -> dict[str, str]:
    asked = msgspec.json.decode(request.data, type=_Preview)
    changed = list(_services().desk.preview(g.name, asked.version, asked.edit))
    return {"html": macros("proof/panels.html").changes(changed)}


@chapter.post("/step")
def step() -> dict[str, Any]:
    asked = msgspec.json.decode(request.data, type=_Step)
    _services().desk.step(g.name, asked.version, asked.direction)
    return state()


@chapter.post("/proofread")
def mark() -> list[str]:
    asked = msgspec.json.decode(request.data, type=_Mark)
    opened = _services().desk.as_seen(g.name, asked.version)[1]
    label = (opened.view.pages.get(asked.page) or abort(404)).label
    progress.mark(
        g.name.folder, g.name.stem, label, page.checksum(opened, label) if asked.proofread else None
    )
    # The start page holds the marks against `output/`.
    _services().output.update(g.name.folder)
    return proofread()
