"""Run the commands in techniques.md, and keep small copies of their pictures."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).resolve().parent
SIZE = 720, 480


def main() -> None:
    script = "".join(re.findall(r"```sh\n(.*?)```", (DOCS / "techniques.md").read_text("utf-8"), re.DOTALL))
    command = f'strewn() {{ {shlex.quote(sys.executable)} -m strewn "$@"; }}\n'
    environment = os.environ | {"PYTHONPATH": str(DOCS.parent / "py")}
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["sh", "-ec", command + script], cwd=folder, env=environment, check=True)
        for file in Path(folder).glob("*.png"):
            with Image.open(file) as image:
                small = image.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)
            small.save(DOCS / "pictures" / f"{file.stem}.webp", quality=80, method=6)


if __name__ == "__main__":
    main()
