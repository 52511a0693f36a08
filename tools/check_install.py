"""Install from a wheel and from a git URL into clean environments, and run the copied notebooks."""

import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.refresh import NOTEBOOKS

ROOT = Path(__file__).parents[1]


def check(requirement: str) -> None:
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        venv.create(home / "env", with_pip=True)
        scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
        folder = home / "mes cours d'été"
        for program, *arguments in [
            ["pip", "install", "--quiet", requirement],
            ["forward-pass", str(folder), "--copy-only"],
            [
                "pytest",
                "-q",
                "--nbval",
                "--nbval-current-env",
                *(str(folder / n.name) for n in NOTEBOOKS),
            ],
        ]:
            subprocess.run([scripts / program, *arguments], cwd=home, check=True)


if __name__ == "__main__":
    with TemporaryDirectory() as wheels:
        build = [
            sys.executable,
            "-m",
            "pip",
            "wheel",
            "--quiet",
            "--no-deps",
            "-w",
            wheels,
            str(ROOT),
        ]
        subprocess.run(build, check=True)
        check(str(next(Path(wheels).glob("*.whl"))))
    check("git+" + ROOT.as_uri())  # the last commit, as anyone with the URL would get it
