"""Assemble the site. All but index.html is named by content, so an old page never gets a new file."""

import hashlib
import json
import re
import tomllib
from pathlib import Path

from strewn.cli.site.cache import cached
from strewn.cli.site.errors import SiteError
from strewn.cli.site.files import Files, fingerprint, read_folder, under, zipped
from strewn.cli.site.notices import section
from strewn.cli.site.output import check_destination, replace_site
from strewn.cli.site.pins import LATER_WHEELS
from strewn.cli.site.runtime import prepared_runtime

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
# A wheel carries the page's files beside this module; a checkout has them at its root.
PAGE = HERE / "page" if (HERE / "page").is_dir() else PACKAGE.parents[1]
MANIFEST_MARK = "<!-- build: manifest -->"


def build_site(directory: Path) -> None:
    """Write the self-contained site into a folder, leaving alone whatever else is there."""
    try:
        check_destination(directory)
        replace_site(directory, site_files())
    except OSError as error:
        raise SiteError(f"cannot build the site in {directory}: {error}") from error


def site_files() -> Files:
    runtime, notices = prepared_runtime()
    static = read_folder(PAGE / "static") | under("thumbs", _thumbnails())
    app = under("strewn", _package_files(less=("cli/",)))
    names = {
        "runtime": f"assets/runtime-{fingerprint(runtime)}",
        "static": f"assets/static-{fingerprint(static)}",
        "app": f"assets/app-{fingerprint(app)}.zip",
    }
    downloads = under(names["runtime"], runtime) | {names["app"]: zipped(app)}
    own_notice = section("Strewn", (PAGE / "LICENSE").read_text(encoding="utf-8"))
    return {
        **downloads,
        **under(names["static"], static),
        "NOTICES.txt": own_notice.encode() + notices,
        "index.html": _index(names, downloads).encode(),
    }


def _package_files(less: tuple[str, ...]) -> Files:
    files = read_folder(PACKAGE).items()
    return {name: data for name, data in files if not name.startswith(less) and "__pycache__" not in name}


def _thumbnails() -> Files:
    def draw(folder: Path) -> None:
        # Imported here so that a build with cached thumbnails loads no numpy.
        from strewn.cli.thumbnails import write_thumbnails

        write_thumbnails(folder)

    return read_folder(cached(f"thumbs/{fingerprint(_package_files(less=('web/', 'cli/site/')))}", draw))


def _index(names: dict[str, str], downloads: Files) -> str:
    html = (PAGE / "index.html").read_text(encoding="utf-8")
    if MANIFEST_MARK not in html:
        raise SiteError(f"index.html lacks the comment {MANIFEST_MARK}")
    config = (PAGE / "pyscript.toml").read_text(encoding="utf-8")
    for key, name in names.items():
        config = config.replace(f"{{{key}}}", f"./{name}")
    later = {f"{names['runtime']}/{pin.name}.zip": pin.name for pin in LATER_WHEELS}
    manifest = {
        "config": tomllib.loads(config),
        "pyscript": f"{names['runtime']}/pyscript/core.js",
        "sizes": {name: len(data) for name, data in downloads.items() if name not in later},
        "later": {
            name: {"path": path, "sha256": hashlib.sha256(downloads[path]).hexdigest()}
            for path, name in later.items()
        },
    }
    text = json.dumps(manifest).replace("<", "\\u003c")
    html = re.sub(r"""(?<=["'(])(\./)?static/""", f"{names['static']}/", html)
    return html.replace(MANIFEST_MARK, f'<script type="application/json" id="manifest">{text}</script>')
