"""The licence notices of all that the installer holds, as one text."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import Any

from tools.rebuild import ROOT
from tools.release.windows_python import LIBRARIES, VERSION, conda_packages
from xlhyper.errors import XlhyperError

NSIS_LICENCE = Path("/usr/share/doc/nsis/copyright")

_LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
_NOT_TEXT = (".rtf", ".docx")
_PREFACE = f"""xlhyper is free under the MIT licence. It holds the programs and libraries below, each under its own.
Python lists the code that it takes from others at https://docs.python.org/{VERSION}/license.html"""


def notices(conda: Path, home: Path) -> str:
    """The text of the licences file, for the Python in `home`, which was taken from the one in `conda`."""
    sections = {"xlhyper's table of Magic cards": _card_data()}
    for record in conda_packages(conda):
        title = f"{record['name']} {record['version']}"
        unpacked = Path(record["extracted_package_dir"])
        sections[title] = _texts(title, list(unpacked.glob("info/licenses/**/*")))
    for library in sorted(distributions(path=[str(home / LIBRARIES)]), key=lambda library: library.name.lower()):
        title = f"{library.name} {library.version}"
        files = _metadata_files(library)
        sections[title] = "\n\n".join([_texts(title, files), *_built_in(files)])
    sections["NSIS, which made the installer"] = NSIS_LICENCE.read_text(encoding="utf-8")
    rule = "=" * 79
    headed = [f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections.items()]
    return "\n\n".join([_PREFACE, *headed])


def _card_data() -> str:
    """The credit and the notice, as the manual gives them."""
    paragraphs = (ROOT / "docs/cards.md").read_text(encoding="utf-8").split("\n\n")
    return "\n\n".join(text for text in paragraphs if "Fan Content" in text or "MTGJSON" in text)


def _metadata_files(library: Distribution) -> list[Path]:
    return [Path(str(file.locate())) for file in library.files or () if file.parts[0].endswith(".dist-info")]


def _texts(title: str, files: list[Path]) -> str:
    licences = [file for file in sorted(files) if _LICENCE_FILE.search(file.name) and file.is_file()]
    texts = [file.read_text("utf-8", "replace") for file in licences if file.suffix.lower() not in _NOT_TEXT]
    if not texts:
        raise XlhyperError(f"{title} comes with no licence text, so it cannot be passed on")
    return "\n\n".join(dict.fromkeys(texts))


def _built_in(files: list[Path]) -> Iterator[str]:
    """The libraries that are compiled into one, as IronCalc lists its own in a bill of materials."""
    for file in files:
        if file.name.endswith(".cyclonedx.json"):
            yield "It is built with:\n" + "\n".join(map(_component, json.loads(file.read_bytes())["components"]))


def _component(component: dict[str, Any]) -> str:
    licences = " AND ".join(each.get("expression", "") for each in component.get("licenses", ()))
    return f"  {component['name']} {component['version']} ({licences}) {component.get('author', '')}".rstrip()
