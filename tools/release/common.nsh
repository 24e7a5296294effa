; What the installer, its uninstaller and "Check xlhyper" share. installer.py defines VERSION, FILES and PROGRAM.

Target amd64-unicode
SetCompressor /SOLID lzma
OutFile "${PROGRAM}"
RequestExecutionLevel user
ManifestDPIAware true
Name "xlhyper ${VERSION}"
BrandingText "xlhyper ${VERSION}"

!include LogicLib.nsh
!include MUI2.nsh

!define MUI_ICON "${NSISDIR}\Contrib\Graphics\Icons\nsis3-install.ico"
!define MUI_UNICON "${NSISDIR}\Contrib\Graphics\Icons\nsis3-uninstall.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${NSISDIR}\Contrib\Graphics\Wizard\nsis3-grey.bmp"

!define PYTHON "xlhyper-python"  ; a name that no folder of the user's would have, since it is deleted whole

; Exit statuses. NSIS has 1 for Cancel.
!define STOPPED 2  ; before anything was changed
!define FAILED 3

; Of the last step: 0 if it went well, and what to tell the user.
Var Status
Var Headline
Var Message

!macro PageForTheOutcome
    !define MUI_FINISHPAGE_TITLE "$Headline"
    !define MUI_FINISHPAGE_TEXT "$Message"
    !define MUI_FINISHPAGE_NOREBOOTSUPPORT
    !insertmacro MUI_PAGE_FINISH
!macroend

; Take a step of xlhyper/hosts/windows/setup.py, which alone knows where the add-in and its settings go.
!macro TakeStep folder step
    InitPluginsDir
    nsExec::Exec '"${folder}\${PYTHON}\python.exe" -m xlhyper.hosts.windows.setup ${step} "$PLUGINSDIR\message.txt"'
    Pop $Status
    !insertmacro ReadMessage "$PLUGINSDIR\message.txt"
    ${If} $Message == ""
        StrCpy $Status "no answer"
        StrCpy $Message "Its Python did not start.$\r$\n$\r$\nRun xlhyper-setup.exe again. If that does not help, \
            an antivirus program or a rule of your workplace may be stopping it. Ask for this folder to be \
            allowed: ${folder}"
    ${EndIf}
    ${If} $Status == 0
        StrCpy $Headline "xlhyper is ready"
    ${Else}
        StrCpy $Headline "xlhyper is not working"
        SetErrorLevel ${FAILED}
    ${EndIf}
!macroend

!macro ReadMessage file
    ClearErrors
    FileOpen $0 "${file}" r
    ${DoUntil} ${Errors}
        FileReadUTF16LE $0 $1
        StrCpy $Message "$Message$1"
    ${Loop}
    FileClose $0
!macroend
