"""The VBA that starts Python. It stands in place of xlwings' own module, and calls the same DLL.

xlwings' module waits two minutes for a Python that has already failed, cannot open its settings for a user whose
name is outside Windows' code page, and takes settings from any open workbook.
"""

from xlhyper import excel
from xlhyper.hosts.windows import python_settings, server
from xlhyper.xlsx.syntax import quoted

# As xlwings' own VBA declares it.
SIGNATURE = '(ByRef Result As Variant, Optional ByVal Config As String = "", Optional ByVal mode As Long = 1) As Long'


def _declarations(bits: int) -> str:
    name = quoted(server.dll_name(bits))
    return (
        f"Private Const DLL_NAME As String = {name}\n"
        f"Private Declare PtrSafe Function XLPyDLLActivateAuto Lib {name} {SIGNATURE}"
    )


SOURCE = f"""Option Private Module

#If Win64 Then
{_declarations(64)}
#Else
{_declarations(32)}
#End If
Private Declare PtrSafe Function LoadLibraryA Lib "kernel32" (ByVal fileName As String) As LongPtr

Private starts As Long
Private lastLaunch As String

' The running server, with the functions loaded. Otherwise it raises an error that gives the reason.
Public Function XlhyperStart() As Object
    Dim files As Object, python As String, folder As String, conda As String, launch As String, result
    Set files = CreateObject("Scripting.FileSystemObject")
    python = Setting("{python_settings.PYTHON_KEY}")
    If python = "" Then Fail "The add-in's settings name no Python."
    If Not files.FileExists(python) Then Fail python & " is gone."

    ' Once it is loaded by its path, the Declare finds it by its name.
    folder = files.GetParentFolderName(python)
    If LoadLibraryA(files.BuildPath(folder, DLL_NAME)) = 0 Then
        If LoadLibraryA(files.BuildPath(files.GetParentFolderName(folder), DLL_NAME)) = 0 Then
            Fail DLL_NAME & " is not beside " & python & "."
        End If
    End If

    launch = Replace({quoted(server.COMMAND)}, "{{python}}", python)
    ' The DLL keeps one COM class for each command, and starts no Python while that class is registered. One that was
    ' killed may stay so, and then gives RPC error 1722. So each start has a command of its own.
    starts = starts + 1
    launch = launch & " " & starts
    conda = Setting("{python_settings.CONDA_KEY}")
    If conda <> "" Then
        launch = Replace(Expanded({quoted(server.IN_CONDA)}), "{{command}}", launch)
        launch = Replace(Replace(launch, "{{conda}}", conda), "{{folder}}", folder)
    End If
    If lastLaunch <> "" Then XLPyDLLActivateAuto result, lastLaunch, {server.STOP}
    lastLaunch = launch
    If XLPyDLLActivateAuto(result, launch, {server.START}) <> 0 Then
        If InStr(result, "{server.STOPPED}") > 0 Then Fail python & " stopped as it started."
        Fail Replace(result, vbLf, " ")
    End If
    result.Module "{excel.__name__}"
    Set XlhyperStart = result
End Function

Private Sub Fail(ByVal reason As String)
    Err.Raise 1000, "xlhyper", reason
End Sub

' A line is "KEY","value". VBA's own Environ and Open would turn some letters of the user's name into question marks.
Private Function Setting(ByVal key As String) As String
    Dim files As Object, stream As Object, place As String, parts
    Set files = CreateObject("Scripting.FileSystemObject")
    place = Expanded("%USERPROFILE%\\{python_settings.FILE}")
    If Not files.FileExists(place) Then Exit Function
    Set stream = files.OpenTextFile(place)
    Do Until stream.AtEndOfStream
        parts = Split(Replace(stream.ReadLine(), Chr(34), ""), ",", 2)
        If UBound(parts) = 1 Then
            If StrComp(parts(0), key, vbTextCompare) = 0 Then Setting = Expanded(parts(1))
        End If
    Loop
    stream.Close
End Function

Private Function Expanded(ByVal words As String) As String
    Expanded = CreateObject("WScript.Shell").ExpandEnvironmentStrings(words)
End Function
"""
