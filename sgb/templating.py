"""Fills the templates in `templates/`. Whatever a template prints stays text, in HTML and in Markdown."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sgb.writers.html import stylesheet
from sgb.writers.markdown_text import code_span, escape, escape_line

# GitHub turns these into mentions, references, links and emoji, even where they are escaped. Code it spares.
_LIVE = re.compile(r"@\w|#\d|://|www\.|:[\w+-]+:|GH-\d", re.I)


def markdown(text: object) -> str:
    """Any text as part of a line of Markdown on GitHub."""
    words = re.split(r"[ \t\r\n]+", str(text))
    return escape_line(" ".join(code_span(word) if _LIVE.search(word) else escape(word) for word in words))


@cache
def _environment(for_html: bool) -> Environment:
    environment = Environment(
        loader=PackageLoader("sgb"),
        autoescape=for_html,
        finalize=None if for_html else lambda value: value if isinstance(value, Markup) else markdown(value),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["stylesheet"] = Markup(stylesheet())
    return environment


def macros(template: str) -> Any:
    """An HTML template's macros, as functions."""
    return _environment(True).get_template(template).module


def render(template: str, **values: object) -> str:
    return _environment(template.endswith(".html")).get_template(template).render(values)
