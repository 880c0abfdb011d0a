"""The makers' files, from mirrors of our own."""

import base64
import hashlib
import traceback
from dataclasses import replace

import pytest

from one_neuron.course import read_course
from one_neuron.publish import downloads, site
from one_neuron.publish.downloads import Download, DownloadError, fetch_all
from scripts.web import Quiet, served

DIGEST = hashlib.sha256(b"genuine").hexdigest()
SCRIPT = Download("script", "1.0", ".tgz", DIGEST)
WHEEL = Download("wheel", "2.0", "-cp314-cp314-wasm32.whl", DIGEST)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    folder = tmp_path / "mirror"
    for name in (f"script/-/{SCRIPT.name}", f"wheel/{WHEEL.name}", "wheel/wheel-2.0.tar.gz"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"genuine")
    monkeypatch.setattr(downloads, "cache", lambda: tmp_path / "cache")
    monkeypatch.delenv("UV_DEFAULT_INDEX", raising=False)
    with served(folder) as address:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", address)
        monkeypatch.setenv("PIP_INDEX_URL", address)
        yield folder


def test_a_file_is_fetched_once_and_again_if_its_copy_is_damaged(mirror):
    script, wheel = fetch_all(SCRIPT, WHEEL)
    (mirror / "wheel" / WHEEL.name).unlink()
    script.write_bytes(b"gen")
    assert [file.read_bytes() for file in fetch_all(SCRIPT, WHEEL)] == [b"genuine"] * 2


@pytest.mark.parametrize(
    "download, cause",
    [
        (replace(SCRIPT, sha256="0" * 64), "is not its makers' file"),
        (replace(SCRIPT, version="9"), "404"),
        (replace(WHEEL, version="9"), "was not found in the mirror in PIP_INDEX_URL"),
    ],
)
def test_what_cannot_be_had_is_named_and_not_kept(mirror, download, cause):
    with pytest.raises(DownloadError, match=f"(?s)missing:\n  {download.name}.*{cause}"):
        fetch_all(download)
    assert not downloads.cache().exists()


class WithLogin(Quiet):
    """Links its wheel by a whole address, as a real mirror does, and is too busy for the rest."""

    def do_GET(self):
        if self.headers["Authorization"] != f"Basic {base64.b64encode(b'ann:s3cr@t').decode()}":
            self.send_error(401)
        elif self.path == "/wheel/":
            self.send_response(200)
            self.end_headers()
            link = f"http://{self.headers['Host']}/wheel/{WHEEL.name}#sha256={DIGEST}"
            self.wfile.write(f'<a href="{link}">wheel</a>'.encode())
        elif "busy" in self.path:
            self.send_error(503)
        else:
            super().do_GET()


def test_a_mirrors_password_is_sent_for_every_file_and_never_shown(mirror, monkeypatch):
    def use(address):
        for name in ("NPM_CONFIG_REGISTRY", "PIP_INDEX_URL"):
            monkeypatch.setenv(name, address)

    with served(mirror, WithLogin) as address:
        host = address.removeprefix("http://")
        for address, cause in [
            (f"http://ann:s3cr@{host}", "answered 401"),
            (f"http://ann:s3cr%40t@{host}busy", "answered 503"),
            (f"ann:s3cr%40t@{host}", "could not be reached"),
            (f"http://ann:s3cr/t@{host}", "could not be reached"),
        ]:
            use(address)
            for download in (SCRIPT, WHEEL):
                with pytest.raises(DownloadError, match=cause) as raised:
                    fetch_all(download)
                assert "s3cr" not in "".join(traceback.format_exception(raised.value))
        use(f"http://ann:s3cr%40t@{host}")
        assert [file.read_bytes() for file in fetch_all(SCRIPT, WHEEL)] == [b"genuine"] * 2


def test_a_site_goes_on_with_no_python_if_none_can_be_fetched(mirror, tmp_path):
    python, (warning,) = site._python_if_possible(tmp_path / "site", read_course())
    assert python is None and not list(tmp_path.glob("site/**/*.bin"))
    assert all(words in warning for words in ("no Python", "pyodide", "numpy", "editor"))
