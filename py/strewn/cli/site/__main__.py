"""What `dev.py serve` runs: serve the site on the given port, and open it in a browser."""

import sys

from strewn.cli.site import SiteError, serve

if __name__ == "__main__":
    try:
        serve(int(sys.argv[1]), open_browser=True)
    except SiteError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
