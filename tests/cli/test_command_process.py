"""What only a real process shows."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "strewn"]


def test_the_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True).startswith("strewn ")


def test_bad_input_is_status_2_and_one_line():
    done = subprocess.run([*COMMAND, "fill", "--gap", "nan"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "strewn: gap must be a number from 0 to 1,000,000, not 'nan'.\n"


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen([*COMMAND, "fill"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(10) == b'{"recipe":'
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
