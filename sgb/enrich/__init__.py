"""The links that depend on wording or on other chapters. No step changes a letter of the text.

`survey` takes one document and returns its facts. `resolve` takes the facts of a volume's chapters and
returns the links of each. `apply` takes a document and its links, and returns the linked document.
"""

from sgb.enrich.facts import Facts, Links, Site
from sgb.enrich.splice import apply
from sgb.enrich.survey import survey
from sgb.enrich.volume import resolve

__all__ = ["Facts", "Links", "Site", "apply", "resolve", "survey"]
