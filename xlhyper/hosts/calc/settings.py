"""Writing LibreOffice's .xcu files, in which an extension adds to its settings."""

from xml.sax.saxutils import escape

XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


def settings_file(name: str, content: str) -> str:
    """A whole file, for the group of settings with this name."""
    return (
        f'{XML}<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" '
        f'oor:name="{name}" oor:package="org.openoffice.Office">{content}</oor:component-data>\n'
    )


def node(name: str, content: str) -> str:
    """A new member of a set of settings."""
    return f'<node oor:name="{name}" oor:op="replace">{content}</node>'


def text(**properties: str) -> str:
    """Properties that are the same in every language."""
    return "".join(
        f'<prop oor:name="{name}"><value>{escape(words)}</value></prop>' for name, words in properties.items()
    )


def english(**properties: str) -> str:
    """Properties that could be translated."""
    return "".join(
        f'<prop oor:name="{name}"><value xml:lang="en-US">{escape(words)}</value></prop>'
        for name, words in properties.items()
    )
