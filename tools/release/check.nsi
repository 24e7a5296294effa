; "Check xlhyper", in the Start menu: the installer's last step, to be run again at any time.
; It is a program of its own so that it can still speak when Python cannot start.

!include common.nsh

Caption "Check xlhyper"

!define MUI_PAGE_HEADER_TEXT "Checking xlhyper"
!define MUI_PAGE_HEADER_SUBTEXT "This changes nothing, and takes a few seconds."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro PageForTheOutcome
!insertmacro MUI_LANGUAGE English

Section
    DetailPrint "Starting its Python, and calling a function"
    !insertmacro TakeStep "$EXEDIR" check
SectionEnd
