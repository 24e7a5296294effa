"""Build every download into dist/, and refresh the committed extension."""

import shutil
import sys

from tools.rebuild import ROOT
from tools.release import downloads, installer
from xlhyper.errors import XlhyperError

DIST = ROOT / "dist"


def main() -> None:
    """Fill dist/ afresh. The installer comes last, so that a system which cannot build it still gets the rest."""
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    downloads.build_workbooks(DIST)
    extension = downloads.build_extension(DIST)
    shutil.copyfile(extension, ROOT / "workbooks" / extension.name)
    wheel = downloads.build_wheel(DIST)
    try:
        installer.build(wheel, DIST)
    except XlhyperError as error:
        sys.exit(f"dist/ has every download but {installer.NAME}: {error}")
    finally:
        downloads.write_checksums(DIST)
        for path in sorted(DIST.iterdir()):
            print(f"{path.stat().st_size:>12,}  {path.relative_to(ROOT)}", flush=True)


if __name__ == "__main__":
    main()
