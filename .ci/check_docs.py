"""Checks that each C++ block of the manual stands in a compiled file, and that its links lead somewhere."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def squeezed(code: str) -> str:
    return "".join(code.split())


def main() -> None:
    sources = [
        path
        for folder in ("include", "examples", "tests")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".hpp", ".cpp", ".cu")
    ]
    compiled = [squeezed(path.read_text()) for path in sources]
    faults = []
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text()
        for block in re.findall(r"```cpp\n(.*?)```", text, re.DOTALL):
            if not any(squeezed(block) in source for source in compiled):
                faults.append(f"{page.name}: no compiled file has the block that begins {block.splitlines()[0]!r}")
        for target in re.findall(r"\]\((?!http|#)([^)#\s]+)", re.sub(r"```.*?```", "", text, flags=re.DOTALL)):
            if not (page.parent / target).exists():
                faults.append(f"{page.name}: the link to {target} is broken")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
