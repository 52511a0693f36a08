"""Write the README's Binder badge and chapter links, from the git remote or a given URL."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

ROOT = Path(__file__).parents[1]


def launch_address(remote: str) -> str:
    """Only the host and the path are used, so a password in the remote never reaches the README."""
    address = remote.strip()
    if "://" not in address:  # git@host:owner/repo, or host/owner/repo
        address = "ssh://" + address.replace(":", "/", 1)
    parts = urlsplit(address)
    host, path = (parts.hostname or "").removeprefix("www."), parts.path.strip("/")
    if host in ("github.com", "gitlab.com"):
        path = "/".join(path.split("/")[:2]) if host == "github.com" else path.split("/-/")[0]
    if "." not in host.strip(".") or not re.fullmatch(r"[\w.~-]+(/[\w.~-]+)+", path):
        raise ValueError(
            "That is not a public repository's URL, like https://github.com/OWNER/REPO"
        )
    if host == "github.com":
        spec = "gh/" + path.removesuffix(".git")
    elif host == "gitlab.com":
        spec = "gl/" + quote(path.removesuffix(".git"), safe="")
    else:
        port = f":{parts.port}" if parts.port and parts.scheme == "https" else ""
        spec = "git/" + quote(f"https://{host}{port}/{path}", safe="")
    return f"https://mybinder.org/v2/{spec}/HEAD"


def with_links(readme: str, remote: str) -> str:
    """Point each link definition of the form `[name]: target "NOTEBOOK.ipynb"` at Binder."""
    address = launch_address(remote)
    return re.sub(
        r'^(\[[\w-]+\]): \S+ "(\w+\.ipynb)"$',
        lambda link: f'{link[1]}: {address}?labpath=notebooks%2F{link[2]} "{link[2]}"',
        readme,
        flags=re.MULTILINE,
    )


def origin() -> str:
    found = subprocess.run(["git", "remote", "get-url", "origin"], cwd=ROOT, capture_output=True)
    if found.returncode:
        raise ValueError("There is no git remote called origin. Use: python -m tools.binder URL")
    return found.stdout.decode()


if __name__ == "__main__":
    readme = ROOT / "README.md"
    try:
        remote = sys.argv[1] if sys.argv[1:] else origin()
        readme.write_text(with_links(readme.read_text(encoding="utf-8"), remote), encoding="utf-8")
    except ValueError as error:
        sys.exit(str(error))
    print("README.md now links to", launch_address(remote))
