"""Fetching, with a stand-in for npm that copies a file of the test's."""

import hashlib
import os

import pytest

from scorer._app.fetch import fetch
from scorer._app.parts import Package
from scorer._model.errors import InputError

CONTENT = b"the part"
PART = Package("part", "1.0", "MIT", "nowhere", hashlib.sha256(CONTENT).hexdigest(), platform=None)


@pytest.fixture
def offered(tmp_path, monkeypatch):
    offered = tmp_path / "part.tgz"
    npm = tmp_path / "npm"
    npm.write_text(f'#!/bin/sh\ncp "{offered}" "$4" 2>/dev/null || {{ echo "npm error 404" >&2; exit 1; }}\n')
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return offered


def test_a_part_is_fetched_once_and_again_when_its_copy_is_damaged(offered, tmp_path):
    offered.write_bytes(CONTENT)
    fetched = []
    for _ in range(2):
        archive = fetch([PART], tmp_path / "cache", fetched.append)[PART]
    assert fetched == [PART]
    archive.write_bytes(b"the p")
    assert fetch([PART], tmp_path / "cache")[PART].read_bytes() == CONTENT


@pytest.mark.parametrize(("content", "cause"), [(b"another", "pinned checksum"), (None, "npm error 404")])
def test_a_wrong_or_missing_part_is_refused_and_not_kept(offered, tmp_path, content, cause):
    if content:
        offered.write_bytes(content)
    with pytest.raises(InputError, match=f"part 1.0: .*{cause}"):
        fetch([PART], tmp_path / "cache")
    assert list((tmp_path / "cache").iterdir()) == []


def test_without_npm_the_command_says_what_to_install_and_writes_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = cli("app", tmp_path / "app", "--cache", tmp_path / "cache")
    assert (result.code, "Install Node.js" in result.err, (tmp_path / "app").exists()) == (5, True, False)
