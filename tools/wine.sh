#!/usr/bin/env bash
# Runs this working tree under Wine. It needs Debian on x86-64, micromamba and about 3 GB.
#
#   tools/wine.sh               all of it
#   tools/wine.sh installer     only xlhyper-setup.exe, on a Windows that has no Python
#   tools/wine.sh ARGUMENT...   only the command line and the tests, on a Windows Python. The arguments go to pytest
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
export WINEPREFIX=${XLHYPER_WINEPREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/xlhyper-wine}
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=" WINEDEBUG=-all  # they would wait for a click, or add to your menu
export LC_ALL=C.UTF-8
export XLHYPER_SCRYFALL_URL=unset:  # an address that cannot be opened, so no look-up leaves the machine
unset CI PYTHONPATH PYTHONHOME PYTHONDONTWRITEBYTECODE  # under CI, the tests that need LibreOffice may not skip
c=$WINEPREFIX/drive_c

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo -E "$@"; fi; }

# With no console, Windows Python needs an empty input, and a pipe for its output.
windows() { wine "$@" </dev/null 2>&1 | cat; }

run() {
    printf '\n> python run.py %s\n' "$*"
    windows 'C:\python\python.exe' run.py "$@"
}

new_windows() {
    mkdir -p "$WINEPREFIX"
    windows wineboot -i
    windows winecfg -v win10
    windows reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f  # so that a window needs no screen
    # IronCalc takes its random numbers from this DLL, which Wine 8 lacks.
    local c=$WINEPREFIX/drive_c
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$c/random.def"
    x86_64-w64-mingw32-as -o "$c/empty.o" /dev/null
    x86_64-w64-mingw32-ld --shared -e 0 -o "$c/windows/system32/bcryptprimitives.dll" "$c/random.def" "$c/empty.o"
    wineserver --wait
}

test_the_installer() (
    export WINEPREFIX=$WINEPREFIX-bare USER="Zoë 遊戯"  # a name outside the code page
    rm -rf "$WINEPREFIX"
    new_windows
    XLHYPER_BARE_WINDOWS=$WINEPREFIX python3 "$project/run.py" test -v tests/release/test_installer.py
)

if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which fetches the Windows Python." >&2
    exit 1
fi
if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-ld >/dev/null || ! command -v makensis >/dev/null; then
    as_root apt-get update -q || true
    as_root apt-get install -qy --no-install-recommends wine wine64 binutils-mingw-w64-x86-64 nsis
fi
if [ "$*" = installer ]; then
    test_the_installer
    exit
elif [ $# = 0 ]; then
    test_the_installer
fi

if [ ! -f "$c/python/python.exe" ]; then
    new_windows
    # 3.12 crashes Wine 8.
    micromamba create -qy --platform win-64 --prefix "$c/python" --override-channels -c conda-forge python=3.11
fi

# A fresh copy, but for its .venv, in a folder with a space and an accent.
clone="$c/Zoë's cards/xlhyper"
mkdir -p "$clone"
find "$clone" -mindepth 1 -maxdepth 1 ! -name .venv -exec rm -r {} +
git -C "$project" ls-files -z --cached --others --exclude-standard |
    tar -C "$project" --null --ignore-failed-read -T - -c | tar -C "$clone" -x
cd "$clone"

run new lands
run deck examples/gruul.txt
run calc "=HYPER_ATLEAST(60,24,7,2)"
run new poker --formulas xlhyper
run share poker.xlsx
run embed poker.xlsx
run install excel
run doctor
run uninstall excel
# tests/hosts/test_real_server.py calls every function through xlwings' DLL, and breaks Python in several ways.
# test_excel_menu.py presses each button of the tab.
run test -p no:faulthandler "$@"  # which would print a trace for each COM error that is caught
