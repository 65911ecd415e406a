"""Goes through all the nodes of a book, a document or any part of one."""

from collections.abc import Iterator

from msgspec.structs import astuple

from sgb.model.inlines import Node


def nodes(root: Node) -> Iterator[Node]:
    """Yields `root` and each node below it, a node before its content and in the order of its fields."""
    waiting: list[Node | tuple[object, ...]] = [root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Node):
            yield item
            item = astuple(item)
        waiting += [part for part in reversed(item) if isinstance(part, (Node, tuple)) and part]
