import os
import signal
import subprocess
from pathlib import Path

import pytest

import fzl

REPOSITORY = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session", autouse=True)
def command(tmp_path_factory):
    """Builds the command of this checkout, unless FZL names one."""
    if "FZL" not in os.environ:
        built = tmp_path_factory.mktemp("bin") / "fzl"
        subprocess.run(["go", "build", "-buildvcs=false", "-o", built, "./cmd/fzl"], cwd=REPOSITORY, check=True)
        os.environ["FZL"] = str(built)
    return os.environ["FZL"]


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell's background job ignores Ctrl-C, and the tests that send one would wait for ever."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def doubler():
    with fzl.compile("input x in 0..1000\noutput y = 2 * x") as model:
        yield model
