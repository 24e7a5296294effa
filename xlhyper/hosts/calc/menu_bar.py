"""The settings that put our menu in LibreOffice's menu bar, and send its entries to the dispatcher."""

from xlhyper.hosts.calc.names import MENU
from xlhyper.hosts.calc.settings import node, settings_file, text
from xlhyper.hosts.menu import entries
from xlhyper.hosts.menu.entries import MenuEntry

_CALC = "com.sun.star.sheet.SpreadsheetDocument"
_CALC_AND_START_CENTER = f"{_CALC},com.sun.star.frame.StartModule"


def menu() -> str:
    """Addons.xcu: the menu, which stands before Window."""
    # LibreOffice puts the entries in the order of their nodes' names.
    listed = "".join(node(f"m{number}", _entry(entry)) for number, entry in enumerate(entries.ENTRIES))
    title = text(Title=entries.TITLE, Context=_CALC_AND_START_CENTER)
    ours = node(MENU, f'{title}<node oor:name="Submenu">{listed}</node>')
    return settings_file("Addons", f'<node oor:name="AddonUI"><node oor:name="OfficeMenuBar">{ours}</node></node>')


def _entry(entry: MenuEntry) -> str:
    shown_in = _CALC_AND_START_CENTER if entry is entries.NEW else _CALC
    return text(URL=f"{MENU}:{entry.name}", Title=entry.label, Target="_self", Context=shown_in)


def handler() -> str:
    """ProtocolHandler.xcu: the addresses that are the dispatcher's."""
    ours = node(MENU, text(Protocols=f"{MENU}:*"))
    return settings_file("ProtocolHandler", f'<node oor:name="HandlerSet">{ours}</node>')
