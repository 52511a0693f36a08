import re
import runpy
import sys
from pathlib import Path

import pytest

import run
from tools.binder import launch_address, with_links
from tools.refresh import NOTEBOOKS

ROOT = Path(__file__).parents[1]


def test_there_is_one_list_of_dependencies():
    def entries(name):
        return re.findall(
            r"^ *(?:- )?([^#\s].*?)(?: #.*)?$", (ROOT / name).read_text(), re.MULTILINE
        )

    assert entries("requirements.txt") == ["-e ."]
    assert entries("environment.yml")[3:] == ["dependencies:", "python=3.12", "pip", "pip:", "-e ."]


def test_an_old_python_is_told_so(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match="needs Python 3.11"):
        runpy.run_path(ROOT / "run.py")


def test_an_install_is_done_once_and_begun_again_if_it_was_cut_short(monkeypatch, tmp_path):
    done, exit_codes = [], iter([1, 0, 0])

    def create(folder, **_):
        done.append("create")
        run.PYTHON.touch()

    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(
        run.subprocess, "call", lambda c, cwd: done.append(c[-1]) or next(exit_codes)
    )
    with pytest.raises(SystemExit, match="install failed"):
        run.install(".")
    for target in [".", ".", ".[test]", ".", ".[test]"]:
        run.install(target)
    assert done == ["create", ".", "create", ".", ".[test]"]


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/repo",
        "https://www.github.com/owner/repo/tree/main/",
        "git@github.com:owner/repo.git\n",
        "ssh://git@github.com:22/owner/repo.git",
        "https://name:secret@github.com/owner/repo.git",
        "github.com/owner/repo",
    ],
)
def test_every_spelling_of_a_remote(remote):
    assert launch_address(remote) == "https://mybinder.org/v2/gh/owner/repo/HEAD"


def test_other_hosts():
    assert "/gl/a%2Fb%2Fc/" in launch_address("git@gitlab.com:a/b/c.git")
    assert "/git/https%3A%2F%2Fexample.org%2Fa%2Fb/" in launch_address(
        "https://u:p@example.org/a/b"
    )


@pytest.mark.parametrize(
    "remote", ["", "/home/repo", "../a/b", "https://github.com/a", "https://github.com/a/b)c"]
)
def test_what_is_not_a_public_repository_is_refused(remote):
    with pytest.raises(ValueError, match="public repository"):
        launch_address(remote)


def test_the_readme_gets_a_link_for_each_notebook():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    linked = with_links(with_links(readme, "github.com/old/one"), "github.com/a/b")
    found = re.findall(r"/gh/a/b/HEAD\?labpath=notebooks%2F(\S+)", linked)
    assert set(found) == {path.name for path in NOTEBOOKS} and "old/one" not in linked
