"""A stand-in for what GitHub keeps of a repository, and for the part of its API that our workflows call."""

import json
import re
from urllib.parse import urlencode

from tests.omp.standin.front import as_json

BOT = "github-actions[bot]"
NAME = "press/books"


class GitHub:
    def __init__(self, repository, scratch):
        self.repository, self.scratch = repository, scratch
        self.pulls, self.comments = [], []
        # Of the environment "press".
        self.secrets, self.variables = {}, {}
        # Folders: by key with the newest last, and by run and name.
        self.caches, self.artifacts = {}, {}
        # How Pages is built, and the folder that it serves.
        self.pages = self.site = None
        # The permissions of each job, by its token.
        self.tokens = {}

    def add_comment(self, login, body, pull):
        self.comments.append({"id": len(self.comments), "user": {"login": login}, "body": body, "pull": pull})
        return self.comments[-1]

    def __call__(self, request):
        granted = self.tokens.get(request.headers.get("authorization", "").removeprefix("token "), {})
        path = request.path.removeprefix(f"/repos/{NAME}/")
        needed = ("read", "write") if request.method == "GET" else ("write",)
        if granted.get("pages" if path == "pages" else "pull-requests") not in needed:
            return as_json({"message": "Resource not accessible by integration"}, 403)
        body = json.loads(request.body or "{}").get("body", "")
        if len(body) > 65_536:
            return as_json({"message": "Body is too long"}, 422)
        match (
            request.method,
            *(int(part) if re.fullmatch(r"\d+", part) else part for part in path.split("/")),
        ):
            case "GET", "pages" if self.pages:
                return as_json({"build_type": self.pages})
            case "GET", "pulls":
                return _page(request, [p for p in self.pulls if p["head"]["label"] == request.query["head"]])
            case "GET", "issues", pull, "comments":
                return _page(request, [comment for comment in self.comments if comment["pull"] == pull])
            case "POST", "issues", pull, "comments":
                return as_json(self.add_comment(BOT, body, pull), 201)
            case "PATCH", "issues", "comments", number:
                self.comments[number]["body"] = body
                return as_json(self.comments[number])
        return as_json({"message": "Not Found"}, 404)


def _page(request, entries):
    number = int(request.query.get("page", 1))
    answer = as_json(entries[30 * (number - 1) : 30 * number])
    if len(entries) > 30 * number:
        query = urlencode(request.query | {"page": number + 1})
        answer.headers["Link"] = f'<{request.origin}{request.path}?{query}>; rel="next"'
    return answer
