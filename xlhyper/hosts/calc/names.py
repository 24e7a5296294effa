"""The long names by which LibreOffice knows the functions. They are stored in users' files, so they never change."""

IDENTIFIER = "org.xlhyper"
IMPLEMENTATION = "org.xlhyper.AddIn"
MENU = "org.xlhyper.menu"  # both its dispatcher, and what each entry's address starts with


def method_name(name: str) -> str:
    """The add-in's name for a function or an argument: HYPER_ATLEAST is hyperAtleast."""
    first, *others = name.lower().split("_")
    return first + "".join(word.capitalize() for word in others)
