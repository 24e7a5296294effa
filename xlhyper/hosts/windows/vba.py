"""The VBA of the Excel add-in: a wrapper for each function, and its help for the Function Wizard."""

from xlhyper import excel
from xlhyper.formulas.arguments import ON_ERROR
from xlhyper.formulas.catalogue import CATALOGUE
from xlhyper.formulas.declarations import Function
from xlhyper.formulas.in_cells import hyper_errors, hyper_why
from xlhyper.hosts.windows import vba_menu, vba_start
from xlhyper.notation.errors import NA, VALUE
from xlhyper.version import __version__
from xlhyper.xlsx.syntax import quoted

BUILT_BY = "' Built by xlhyper"
RETRY = "XlhyperRetry"


def modules() -> dict[str, str]:
    """The add-in's source, by the name of each module."""
    heading = f"{BUILT_BY} {__version__}. `xlhyper install excel` replaces any change.\nOption Explicit\n"
    sources = {
        "xlhyper_functions": "\n".join([*map(_wrapper, CATALOGUE.values()), _RETRY_MACRO]),
        "xlhyper_calling": _CALLING,
        "xlhyper_start": vba_start.SOURCE,
        "xlhyper_menu": vba_menu.SOURCE,
        "xlhyper_help": _HELP.format(descriptions="".join(map(_description, CATALOGUE.values()))),
        "ThisWorkbook": _EVENTS,
    }
    return {name: heading + source for name, source in sources.items()}


def _wrapper(function: Function) -> str:
    """The VBA function that a cell calls, which hands its arguments to Python."""
    name, arguments = function.name, function.arguments
    parameters = ", ".join(
        argument.name if argument.required else f"Optional {argument.name}" for argument in arguments
    )
    passed = (f"XlhyperUsedPart({each.name})" if each.kind.is_list else each.name for each in arguments)
    lines = [
        f"Public Function {name}({parameters})",
        f'    {name} = XlhyperAnswer("{name}", Array({", ".join(passed)}))',
    ]
    # A function that gives reasons must also give the one that Python cannot.
    has_failed = f'IsError({name}) And XlhyperFailure() <> ""'
    if function in (hyper_errors, hyper_why):
        lines.append(f"    If {has_failed} Then {name} = XlhyperFailure()")
    if ON_ERROR in arguments:
        lines.append(f"    If {has_failed} And Not IsMissing({ON_ERROR.name}) Then {name} = XlhyperFailure()")
    return "\n".join([*lines, "End Function\n"])


def _description(function: Function) -> str:
    """The VBA that tells the Function Wizard of one function."""
    # A piece on each line, as VBA's lines end at 1,023 characters.
    arguments = ", _\n        ".join(quoted(argument.tip) for argument in function.arguments)
    heading = ", ".join(map(quoted, (function.name, excel.category_of(function), function.help)))
    return f"    Describe {heading}, Array( _\n        {arguments or quoted('')})\n"


_ERROR_CASES = "\n".join(
    f'        Case "{code}": WithError = CVErr({number})' for code, number in excel.ERROR_NUMBERS.items()
)

_RETRY_MACRO = f"""Public Sub {RETRY}()
    XlhyperForget
    Application.CalculateFull
End Sub
"""

_FIND_WINDOW = "ByVal parent As LongPtr, ByVal after As LongPtr, ByVal className As String, ByVal title As String"

_CALLING = f"""Option Private Module

Private Declare PtrSafe Function FindWindowExA Lib "user32" ({_FIND_WINDOW}) As LongPtr

Private server As Object
Private failure As String
' A start can take two minutes to fail, so the other cells must not try it again.
Private cannotStart As Boolean

Public Function XlhyperAnswer(ByVal functionName As String, arguments)
    Dim values, answer
    XlhyperAnswer = CVErr({excel.ERROR_NUMBERS[NA]})
    If InFunctionWizard() Then Exit Function
    XlhyperAnswer = CVErr({excel.ERROR_NUMBERS[VALUE]})
    values = ValuesOf(arguments)
    ' Excel drops this answer, and calls again when it has the values.
    If AnyUncalculated(arguments, values) Then Exit Function
    If XlhyperAsk("{excel.__name__}", functionName, values, answer) Then XlhyperAnswer = WithErrors(answer)
End Function

' The wizard calls a function at every key that is typed. It disables the New button, but so does opening a workbook
' (as xlwings found). So its window must be there too: a dialog of Excel's with a scroll bar, which Goal Seek's lacks.
Private Function InFunctionWizard() As Boolean
    Dim dialog As LongPtr
    On Error GoTo finished
    If Application.CommandBars("Standard").Controls(1).Enabled Then Exit Function
    Do
        dialog = FindWindowExA(0, dialog, "bosa_sdm_XL9", vbNullString)
        If dialog = 0 Then Exit Function
    Loop Until FindWindowExA(dialog, 0, "ScrollBar", vbNullString) <> 0
    InFunctionWizard = True
finished:
End Function

' Whether Python answered. If it did not, XlhyperFailure says why.
Public Function XlhyperAsk(ByVal moduleName As String, ByVal functionName As String, values, answer) As Boolean
    Dim wasRunning As Boolean
    If cannotStart Then Exit Function
    wasRunning = Not server Is Nothing
    XlhyperAsk = AskPython(moduleName, functionName, values, answer)
    ' Python may have been closed since the last call.
    If wasRunning And server Is Nothing Then XlhyperAsk = AskPython(moduleName, functionName, values, answer)
End Function

' A whole column would send a million cells to Python.
Public Function XlhyperUsedPart(given)
    Dim height As Long
    If Not IsObject(given) Then
        XlhyperUsedPart = given
        Exit Function
    End If
    Set XlhyperUsedPart = given
    On Error GoTo finished
    height = given.Worksheet.UsedRange.Row + given.Worksheet.UsedRange.Rows.Count - given.Row
    If given.Areas.Count > 1 Or height < 1 Then Exit Function
    If height < given.Rows.Count Then Set XlhyperUsedPart = given.Resize(height)
finished:
End Function

Public Function XlhyperFailure() As String
    If failure = "" Then Exit Function
    XlhyperFailure = "Python did not " & IIf(cannotStart, "start", "answer") & ": " & failure & _
        " Open Check xlhyper in the Start menu, or run xlhyper doctor." & _
        " To try again, restart Excel, or press Alt+F8 and run {RETRY}."
End Function

Public Sub XlhyperForget()
    cannotStart = False
    failure = ""
End Sub

' xlwings would also take the workbook and the calling cell, and ask Excel about both at every call.
Private Function AskPython(ByVal moduleName As String, ByVal functionName As String, values, answer) As Boolean
    Dim starting As Boolean
    On Error GoTo failed
    starting = server Is Nothing
    If starting Then Set server = XlhyperStart()
    starting = False
    answer = server.CallUDF(moduleName, functionName, (values))
    failure = ""
    AskPython = True
    Exit Function
failed:
    failure = FirstLine(Err.Description)
    cannotStart = starting
    If Not IsRunning() Then Set server = Nothing
End Function

Private Function IsRunning() As Boolean
    On Error Resume Next
    server.Module "{excel.__name__}"
    IsRunning = Err.Number = 0
End Function

' The DLL turns a traceback upside down, so the cause comes first.
Private Function FirstLine(ByVal words As String) As String
    words = Split(Replace(words, vbCr, "") & vbLf, vbLf)(0)
    FirstLine = words & IIf(Right$(words, 1) = ".", "", ".")
End Function

Private Function AnyUncalculated(arguments, values) As Boolean
    Dim i As Long
    For i = LBound(arguments) To UBound(arguments)
        If IsObject(arguments(i)) Then AnyUncalculated = IsUncalculated(arguments(i), values(i))
        If AnyUncalculated Then Exit Function
    Next i
End Function

' Excel passes a cell that it has not yet calculated as Empty, which no formula's result is.
Private Function IsUncalculated(area, held) As Boolean
    Dim down As Long, across As Long
    If Not IsArray(held) Then
        If IsEmpty(held) Then IsUncalculated = area.HasFormula
        Exit Function
    End If
    ' HasFormula is Null where only some of the cells have one.
    If Not IsNull(area.HasFormula) Then
        If Not area.HasFormula Then Exit Function
    End If
    For down = 1 To UBound(held, 1)
        For across = 1 To UBound(held, 2)
            If IsEmpty(held(down, across)) Then IsUncalculated = area.Cells(down, across).HasFormula
            If IsUncalculated Then Exit Function
        Next across
    Next down
End Function

' Reading a range here saves Python several calls back into Excel.
Private Function ValuesOf(arguments)
    Dim values() As Variant, i As Long
    ValuesOf = arguments
    If UBound(arguments) < LBound(arguments) Then Exit Function
    ReDim values(LBound(arguments) To UBound(arguments))
    For i = LBound(arguments) To UBound(arguments)
        If Not IsObject(arguments(i)) Then
            values(i) = arguments(i)
        ElseIf arguments(i).Areas.Count = 1 Then
            values(i) = arguments(i).Value2
        Else
            ' Value2 would give the first area alone.
            values(i) = CVErr({excel.ERROR_NUMBERS[VALUE]})
        End If
    Next i
    ValuesOf = values
End Function

' xlwings gives one value, one row with one dimension, or a grid with two.
Private Function WithErrors(answer)
    Dim down As Long, across As Long
    If Not IsArray(answer) Then
        answer = WithError(answer)
    ElseIf IsGrid(answer) Then
        For down = LBound(answer, 1) To UBound(answer, 1)
            For across = LBound(answer, 2) To UBound(answer, 2)
                answer(down, across) = WithError(answer(down, across))
            Next across
        Next down
    Else
        For across = LBound(answer) To UBound(answer)
            answer(across) = WithError(answer(across))
        Next across
    End If
    WithErrors = answer
End Function

Private Function IsGrid(answer) As Boolean
    On Error Resume Next
    IsGrid = UBound(answer, 2) >= LBound(answer, 2)
End Function

Private Function WithError(ByVal entry)
    WithError = entry
    If VarType(entry) <> vbString Then Exit Function
    Select Case entry
{_ERROR_CASES}
    End Select
End Function
"""

_HELP = """Option Private Module

Private described As Boolean

Public Sub XlhyperDescribe()
    If described Then Exit Sub
    On Error GoTo finished
{descriptions}    described = True
finished:
    ThisWorkbook.Saved = True
End Sub

Private Sub Describe(ByVal functionName As String, ByVal categoryName As String, ByVal summary As String, argumentHelp)
    Application.MacroOptions Macro:="'" & ThisWorkbook.Name & "'!" & functionName, Description:=summary, _
        Category:=categoryName, ArgumentDescriptions:=argumentHelp
End Sub
"""

_EVENTS = """
' MacroOptions fails until a workbook is on the screen, and add-ins load before that.
Private WithEvents host As Application

Private Sub Workbook_Open()
    Set host = Application
    XlhyperDescribe
End Sub

Private Sub host_WorkbookActivate(ByVal Wb As Workbook)
    XlhyperDescribe
End Sub
"""
