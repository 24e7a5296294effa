; xlhyper-setup.exe, and its uninstaller. They are for one user, and need no administrator.

!include common.nsh
!include WinVer.nsh

!define IN_SETTINGS "Software\Microsoft\Windows\CurrentVersion\Uninstall\xlhyper"  ; its entry under Apps
!define CHECK "Check xlhyper"
!define LICENCES "xlhyper licences.txt"
!define UNINSTALLER "Uninstall xlhyper.exe"

InstallDir "$LOCALAPPDATA\Programs\xlhyper"
InstallDirRegKey HKCU "${IN_SETTINGS}" InstallLocation

!define MUI_PAGE_HEADER_TEXT "Card-draw odds in Excel"
!define MUI_PAGE_HEADER_SUBTEXT "The xlhyper tab and its formulas, in every workbook."
!define MUI_DIRECTORYPAGE_TEXT_TOP "This installs xlhyper for you alone. It brings its own Python, and touches \
    no other.$\r$\n$\r$\nxlhyper is free under the MIT licence. The licences of all that it holds go in \
    this folder too.$\r$\n$\r$\nClose Excel, and click Install."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckTheFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro PageForTheOutcome
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Ask until the user has done something, or stop. A silent run stops.
!macro AskFor words
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${words}" /SD IDCANCEL IDCANCEL`
        SetErrorLevel ${STOPPED}
        Quit
    ${EndIf}
!macroend

!macro WaitForExcelToClose
    ${Do}
        FindWindow $0 "XLMAIN"
        ${IfThen} $0 = 0 ${|} ${Break} ${|}
        !insertmacro AskFor "Excel is open. Save your work, close Excel, and click Retry.$\r$\n$\r$\nIf you see no \
            Excel window, end Excel in the Task Manager, or restart your PC."
    ${Loop}
!macroend

; Windows lets nobody write to a program that is running, and that is how one is found.
!macro WaitForProgramToEnd program words
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        !insertmacro AskFor "${words}"
    ${Loop}
!macroend

; This comes before anything is deleted.
!macro WaitUntilUnused folder
    !insertmacro WaitForExcelToClose
    !insertmacro WaitForProgramToEnd "${folder}\${CHECK}.exe" "Close the window of ${CHECK}, and click Retry."
    !insertmacro WaitForProgramToEnd "${folder}\${PYTHON}\python.exe" \
        "xlhyper's Python is still running. Wait a moment and click Retry, or restart your PC."
!macroend

; The folder may hold other files too, so it goes only if that leaves it empty.
!macro RemoveFiles folder
    SetOutPath "$TEMP"
    RMDir /r "${folder}\${PYTHON}"
    Delete "${folder}\${CHECK}.exe"
    Delete "${folder}\${LICENCES}"
    Delete "${folder}\${UNINSTALLER}"
    RMDir "${folder}"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_OK|MB_ICONSTOP "xlhyper needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

; Refuse a folder such as Program Files, while the earlier install is still whole.
Function CheckTheFolder
    ClearErrors
    CreateDirectory "$INSTDIR"
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        MessageBox MB_OK|MB_ICONEXCLAMATION "You may not write to that folder. Choose another." /SD IDOK
        Abort
    ${EndIf}
    Delete $0
FunctionEnd

Section
    Var /GLOBAL Earlier  ; the folder of an earlier install
    ReadRegStr $Earlier HKCU "${IN_SETTINGS}" InstallLocation
    ${If} $Earlier == ""
        StrCpy $Earlier "$INSTDIR"
    ${EndIf}
    !insertmacro WaitUntilUnused "$Earlier"
    !insertmacro RemoveFiles "$Earlier"

    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    CreateShortcut "$SMPROGRAMS\${CHECK}.lnk" "$INSTDIR\${CHECK}.exe"
    WriteRegStr HKCU "${IN_SETTINGS}" DisplayName "xlhyper"
    WriteRegStr HKCU "${IN_SETTINGS}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${IN_SETTINGS}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${IN_SETTINGS}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${IN_SETTINGS}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${IN_SETTINGS}" NoModify 1
    WriteRegDWORD HKCU "${IN_SETTINGS}" NoRepair 1

    DetailPrint "Adding xlhyper to Excel, and checking that it answers"
    !insertmacro TakeStep "$INSTDIR" install
SectionEnd

Section Uninstall
    !insertmacro WaitUntilUnused "$INSTDIR"
    !insertmacro TakeStep "$INSTDIR" uninstall
    ${If} $Status != 0
        ${If} ${Cmd} `MessageBox MB_YESNO|MB_ICONEXCLAMATION "The add-in could not be taken out of Excel. \
            $Message$\r$\n$\r$\nRemove the rest of xlhyper all the same?" /SD IDNO IDNO`
            Quit
        ${EndIf}
    ${EndIf}
    !insertmacro RemoveFiles "$INSTDIR"
    Delete "$SMPROGRAMS\${CHECK}.lnk"
    DeleteRegKey HKCU "${IN_SETTINGS}"
SectionEnd
