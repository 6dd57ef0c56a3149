"""`python -m strewn` is the command."""

from strewn.cli.main import main

raise SystemExit(main())
