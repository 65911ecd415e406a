"""Takes an SVG drawing. Takes out of it all that could run when someone opens its file in a browser."""

import re

from sgb.epub.markup import Element, detach, local_name

_RUNS = frozenset({"script", "handler", "listener", "iframe", "frame", "embed", "object", "applet", "meta"})
# Browsers skip white space and control characters within a scheme.
_SKIPPED = re.compile(r"[\x00-\x20]")
_SCRIPT_ADDRESS = re.compile(r"(?i)(?:^|;)(?:javascript:|vbscript:|data:(?!image/(?!svg)))")
_HANDLER = re.compile(r"(?i)(?:.*[}:])?on")


def remove_scripts(svg: Element) -> bool:
    """Says whether there were any."""
    found = False
    for element in list(svg.iter("*")):
        name = local_name(element).lower()
        # An animation can set a handler.
        if name in _RUNS or _HANDLER.match(element.get("attributeName", "")):
            found = True
            element.clear(keep_tail=True)
            detach(element)
        for attribute, value in element.items():
            # A browser runs nothing in what it shows as an image.
            is_picture = name == "image" and value.startswith("data:image/")
            is_address = ":" in value and not is_picture and attribute != "style"
            if _HANDLER.match(attribute) or (is_address and _SCRIPT_ADDRESS.search(_SKIPPED.sub("", value))):
                found = True
                del element.attrib[attribute]
    return found
