"""Build the static site and serve it."""

from strewn.cli.site.build import build_site
from strewn.cli.site.errors import SiteError
from strewn.cli.site.server import serve

__all__ = ["SiteError", "build_site", "serve"]
