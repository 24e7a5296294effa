"""Reading and writing a part's XML in pure Python, since LibreOffice's own has no lxml.

ElementTree forgets prefixes, and namespaces that no tag uses. Excel needs both: `mc:Ignorable="x14ac"` names a prefix.
So they are noted as a part is read, and declared again on its root as it is written.
"""

import io
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from et_xmlfile.incremental_tree import tostring

Prefixes = dict[str, str]
"""Each prefix's namespace. The default one is under ""."""

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def parse(content: bytes) -> tuple[Element, Prefixes]:
    """A part's root, and its prefixes. Raises ParseError."""
    events: Iterator[tuple[str, Any]] = iterparse(io.BytesIO(content), ["start-ns", "start"])
    root = None
    prefixes: Prefixes = {}
    own: Prefixes = {}  # those that the next element declares
    for event, item in events:
        if event == "start-ns":
            prefix, namespace = item
            own[prefix] = namespace
        elif root is None:
            root = item
            prefixes = own
            own = {}
        elif own:
            _keep_declarations(item, own, prefixes)
            own = {}
    assert root is not None
    return root, {prefix: namespace for prefix, namespace in prefixes.items() if namespace}


def _keep_declarations(element: Element, own: Prefixes, prefixes: Prefixes) -> None:
    """Add an inner element's prefixes to those of the part, and leave them on it too, where Excel has them."""
    kept = {}
    for prefix, namespace in own.items():
        if not namespace:  # xmlns="" puts some tags in no namespace, so the part can have no default one
            prefixes.pop("", "")
        elif prefix and prefixes.setdefault(prefix, namespace) == namespace:
            kept[f"xmlns:{prefix}"] = namespace
    element.attrib = kept | element.attrib


def written(root: Element, prefixes: Prefixes) -> bytes:
    """The bytes of a part."""
    text: str = tostring(root, "unicode", nsmap=prefixes)
    text = text.replace("\r", "&#13;")  # or it would be read back as a line feed
    text = text.replace(" />", "/>")  # as spreadsheets write it. In text, a > is escaped
    return (_DECLARATION + text).encode()


def named(root: Element, *names: str) -> Iterator[Element]:
    """The elements with one of these names, in any namespace, from `root` down."""
    endings = tuple("}" + name for name in names)
    return (element for element in root.iter() if element.tag.endswith(endings))


def insert_after(parent: Element, child: Element, new: Element) -> None:
    """Put a new element next to one of `parent`'s children."""
    parent.insert(list(parent).index(child) + 1, new)
