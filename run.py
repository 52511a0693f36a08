"""Open the course with `python run.py`, or test it with `python run.py test`.

Other arguments go to JupyterLab or pytest. The syntax here is kept old enough for any Python to
reach the version check.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("This course needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import os
import signal
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(target):  # type: (str) -> None
    # The receipt is written last, so an install that was cut short is begun again from nothing.
    receipt = VENV / "installed.txt"
    project = sys.version + str(ROOT) + (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    had = receipt.read_text(encoding="utf-8") if receipt.exists() and PYTHON.exists() else ""
    if had in (project + target, project + ".[test]"):
        return
    print("Installing into .venv. This takes a minute or two, and happens once.")
    receipt.unlink(missing_ok=True)
    if not had.startswith(sys.version + str(ROOT)):
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", target], cwd=ROOT):
        sys.exit("The install failed; pip's reason is above. Run this command again to retry.")
    receipt.write_text(project + target, encoding="utf-8")


if __name__ == "__main__":
    testing = sys.argv[1:2] == ["test"]
    install(".[test]" if testing else ".")
    if testing:
        command = ["-m", "pytest"] + sys.argv[2:]
    else:
        command = ["-m", "helpers", "my-notebooks"] + sys.argv[1:]
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child, which asks first
    sys.exit(subprocess.call([str(PYTHON)] + command, cwd=ROOT))
