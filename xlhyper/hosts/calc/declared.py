"""The catalogue as LibreOffice wants it declared: an interface, and help for the Function Wizard."""

from xlhyper.formulas.catalogue import CATALOGUE, COMMON
from xlhyper.formulas.declarations import Function
from xlhyper.hosts.calc.names import IMPLEMENTATION, method_name
from xlhyper.hosts.calc.settings import english, node, settings_file, text

_AS_A_TABLE = "Enter it with Ctrl+Shift+Enter, or only its first cell shows."


def interface() -> str:
    """functions.idl: a method for each function."""
    methods = "".join(map(_signature, CATALOGUE.values()))
    return f"module org {{ module xlhyper {{ interface XFunctions {{\n{methods}}}; }}; }};\n"


def _signature(function: Function) -> str:
    # `any` takes a number, text, a range or nothing, and only a declared sequence can return a grid. But to Calc's `=`,
    # text in a sequence equals no other. So text comes alone, and for a range Calc makes a call for each `string`.
    is_text = function.returns == "text"
    gives = "any" if is_text else "sequence< sequence< any > >"
    takes = "string" if is_text else "any"
    arguments = "".join(f", [in] {takes} {method_name(argument.name)}" for argument in function.arguments)
    # Calc fills in a parameter of the type XPropertySet itself, with the document.
    return f"  {gives} {method_name(function.name)}([in] com::sun::star::beans::XPropertySet document{arguments});\n"


def function_help() -> str:
    """CalcAddIns.xcu: each function's name, and what it and its arguments are for."""
    functions = "\n".join(map(_help_on, CATALOGUE.values()))
    ours = node(IMPLEMENTATION, f'<node oor:name="AddInFunctions">\n{functions}\n</node>')
    return settings_file("CalcAddIns", f'<node oor:name="AddInInfo">{ours}</node>')


def _help_on(function: Function) -> str:
    """What the Function Wizard says of one function."""
    help = f"{function.help} {_AS_A_TABLE}" if function.returns == "table" else function.help
    # The wizard sorts by name, and takes no category of ours. But it lists Statistical before Add-In, in a search too.
    category = "Statistical" if function.name in COMMON else "Add-In"
    arguments = "".join(
        node(method_name(argument.name), english(DisplayName=argument.name, Description=argument.tip))
        for argument in function.arguments
    )
    return node(
        method_name(function.name),
        # CompatibilityName is the name in an .xlsx file.
        english(DisplayName=function.name, Description=help, CompatibilityName=function.name)
        + text(Category=category)
        + f'<node oor:name="Parameters">{arguments}</node>',
    )
