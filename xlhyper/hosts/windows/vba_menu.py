"""The add-in's tab of the ribbon, and its VBA. That hands the workbook to `menu_calls`, and shows what comes back."""

from xml.sax.saxutils import quoteattr

from xlhyper.decks.stored import FORMAT_NAME, PASTED_CELLS
from xlhyper.hosts.menu import entries
from xlhyper.hosts.menu.entries import NEW, PASTE, SHARE, TITLE, UPDATE, MenuEntry
from xlhyper.lists.reader import MAX_LINES
from xlhyper.xlsx.syntax import quoted

CALLS = "xlhyper.hosts.windows.menu_calls"

_PICTURES = {NEW: "FileNew", PASTE: "Paste", SHARE: "FileSaveAs", UPDATE: "Refresh"}  # Office's own


def ribbon() -> str:
    """customUI.xml: one tab, with a button for each command."""
    buttons = "".join(map(_button, entries.ENTRIES))
    return (
        '<customUI xmlns="http://schemas.microsoft.com/office/2006/01/customui"><ribbon><tabs>'
        f'<tab id="xlhyperTab" label="{TITLE}"><group id="xlhyperGroup" label="Decks">{buttons}</group></tab>'
        "</tabs></ribbon></customUI>"
    )


def _button(entry: MenuEntry) -> str:
    return (
        f'<button id="xlhyper_{entry.name}" tag="{entry.name}" label={quoteattr(entry.label)} '
        f'supertip={quoteattr(entry.tip)} imageMso="{_PICTURES[entry]}" size="large" onAction="XlhyperCommand"/>'
    )


SOURCE = f"""
' What the last paste wrote over. A macro's changes are not on Excel's own list for Undo.
Private pastedOver As Object
Private former

Public Sub XlhyperCommand(control As Object)
    Dim message As String, icon As Long
    On Error GoTo failed
    XlhyperForget
    icon = vbInformation
    If control.Tag <> "{NEW.name}" And ActiveWorkbook Is Nothing Then Refuse {quoted(entries.NO_WORKBOOK)}
    Select Case control.Tag
        Case "{NEW.name}": message = Opened(Ask("new_deck", Array()))
        Case "{PASTE.name}": PasteList
        Case "{SHARE.name}": message = SavedCopy()
        Case "{UPDATE.name}": message = Opened(Ask("update", Array(HandedOver(), ActiveWorkbook.Name)))
    End Select
finished:
    TidyUp
    If message <> "" Then MsgBox message, icon, "{TITLE}"
    Exit Sub
failed:
    message = Err.Description
    icon = vbExclamation
    Resume finished
End Sub

' Python's row of texts, whose first is why it failed.
Private Function Ask(ByVal functionName As String, arguments)
    Dim reply
    If Not XlhyperAsk("{CALLS}", functionName, arguments, reply) Then Refuse XlhyperFailure()
    If reply(0) <> "" Then Refuse reply(0)
    Ask = reply
End Function

Private Sub Refuse(ByVal reason As String)
    Err.Raise 1000, "{TITLE}", reason
End Sub

Private Sub TidyUp()
    Dim reply
    XlhyperAsk "{CALLS}", "tidy_up", Array(), reply
End Sub

Private Function Confirmed(ByVal question As String) As Boolean
    Confirmed = True
    If question <> "" Then Confirmed = MsgBox(question, vbYesNo + vbQuestion + vbDefaultButton2, "{TITLE}") = vbYes
End Function

' A file with the workbook as it is on the screen.
Private Function HandedOver() As String
    Dim reply
    reply = Ask("place_for_handing_over", Array())
    ' With manual calculation, an old figure would be frozen beside its new inputs.
    Application.Calculate
    ActiveWorkbook.SaveCopyAs reply(1)
    HandedOver = reply(1)
End Function

Private Function Opened(reply) As String
    Workbooks.Add reply(1)
    ' The file's calls find the add-in only in a full calculation.
    Application.CalculateFull
    Opened = reply(2)
End Function

Private Function SavedCopy() As String
    Dim offer, chosen, place, reply
    offer = Ask("offer_a_name", Array(ActiveWorkbook.FullName))
    chosen = Application.GetSaveAsFilename(offer(1), offer(2), 1, "{SHARE.label}")
    ' It is False after Cancel.
    If VarType(chosen) <> vbString Then Exit Function
    place = Ask("destination", Array(chosen, ActiveWorkbook.FullName))
    If Not Confirmed(place(2)) Then Exit Function
    reply = Ask("save_copy", Array(HandedOver(), place(1)))
    SavedCopy = reply(1)
End Function

Private Sub PasteList()
    Dim target As Object, reply, room As Long, used As Long
    If DeckFormat() <> "" Then
        Set target = ListCells()
        If Not target Is Nothing Then
            room = target.Rows.Count
            used = UsedRows(target)
        End If
        reply = Ask("paste_in_the_deck", Array(DeckFormat(), room, used))
    Else
        If TypeName(Selection) <> "Range" Then Refuse {quoted(entries.NO_CELL)}
        Set target = Selection.Cells(1, 1)
        reply = Ask("paste_in_a_column", Array(target.Row, target.Column, Marks(target)))
    End If
    If Confirmed(reply(1)) Then WriteLines target.Resize(UBound(reply) - 1), reply
End Sub

Private Function DeckFormat() As String
    On Error Resume Next
    DeckFormat = ActiveWorkbook.Names("{FORMAT_NAME}").RefersTo
End Function

Private Function ListCells() As Object
    On Error Resume Next
    Set ListCells = ActiveWorkbook.Names("{PASTED_CELLS}").RefersToRange
End Function

' How many rows the sheet uses, from the top of these cells.
Private Function UsedRows(target As Object) As Long
    UsedRows = target.Worksheet.UsedRange.Row + target.Worksheet.UsedRange.Rows.Count - target.Row
End Function

' An x for each filled cell from this one down, and a dot for each empty one.
Private Function Marks(first As Object) As String
    Dim down As Long
    For down = 1 To UsedRows(first)
        If down > {MAX_LINES} Then Exit For
        Marks = Marks & IIf(IsEmpty(first.Cells(down, 1).Value2), ".", "x")
    Next down
End Function

' The lines go in the block's first column, and its others are cleared. They start at reply(2).
Private Sub WriteLines(block As Object, reply)
    Dim fresh(), held(), down As Long, across As Long
    ReDim fresh(1 To block.Rows.Count, 1 To block.Columns.Count)
    ReDim held(1 To block.Rows.Count, 1 To block.Columns.Count)
    For down = 1 To UBound(fresh, 1)
        fresh(down, 1) = AsText(reply(down + 1))
        For across = 1 To UBound(fresh, 2)
            held(down, across) = AsTyped(block.Cells(down, across))
        Next across
    Next down
    If Not Written(block, fresh) Then Refuse {quoted(entries.LOCKED_CELLS)}
    Set pastedOver = block
    former = held
    block.Worksheet.Activate
    Application.OnUndo "Undo {PASTE.label}", "'" & ThisWorkbook.Name & "'!XlhyperUndoPaste"
End Sub

Private Function Written(block As Object, entries) As Boolean
    On Error Resume Next
    block.Formula = entries
    Written = Err.Number = 0
End Function

' Excel drops the apostrophe, and takes the rest as text even if it starts with =, +, - or @.
Private Function AsText(ByVal words As String)
    If words <> "" Then AsText = "'" & words
End Function

Private Function AsTyped(cell As Object)
    AsTyped = cell.Value2
    If cell.HasFormula Then
        AsTyped = cell.Formula
    ElseIf VarType(AsTyped) = vbString Then
        AsTyped = AsText(AsTyped)
    End If
End Function

Public Sub XlhyperUndoPaste()
    If pastedOver Is Nothing Then Exit Sub
    If Not Written(pastedOver, former) Then MsgBox {quoted(entries.LOCKED_CELLS)}, vbExclamation, "{TITLE}"
    Set pastedOver = Nothing
End Sub
"""
