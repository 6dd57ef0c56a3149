"""What the browser does without. To use one of these modules in the page, take it off its list."""

from fnmatch import fnmatchcase

from strewn.cli.site.files import Files

UNUSED_MODULES = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl antigravity bdb cProfile cmd compileall configparser
    doctest email fileinput ftplib getopt http imaplib mailbox modulefinder multiprocessing netrc optparse
    pdb pickletools plistlib poplib profile pstats pty pyclbr pydoc sched shelve smtplib socketserver sqlite3
    symtable tabnanny this trace tty unittest urllib/request wave wsgiref xml/sax xmlrpc zipapp zoneinfo
"""
UNUSED_ENCODINGS = "big5* cp0* cp1[01]* cp[3578][0-9][0-9] cp9* euc* gb* hz iso2022* johab mac_[!r]* shift*"
UNUSED_NUMPY = """
    */tests/* tests/* _core/_*_tests.* _core/_simd.* _pyinstaller/* conftest.py
    doc/* f2py/* fft/* linalg/lapack_lite.* polynomial/* random/* testing/*
"""


def trim_standard_library(files: Files) -> Files:
    unused = [f"{name}{ending}" for name in UNUSED_MODULES.split() for ending in (".py", "/*")]
    unused += [f"encodings/{name}.py" for name in UNUSED_ENCODINGS.split()]
    return _without(files, unused)


def trim_packages(files: Files) -> Files:
    code = {name: data for name, data in files.items() if name.endswith((".py", ".so"))}
    return _without(code, ["test/*", "tests/*", *(f"numpy/{pattern}" for pattern in UNUSED_NUMPY.split())])


def _without(files: Files, patterns: list[str]) -> Files:
    return {name: data for name, data in files.items() if not any(fnmatchcase(name, p) for p in patterns)}
