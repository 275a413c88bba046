"""`corpus list` and `corpus get`, against a server on the loopback interface."""

import hashlib
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from blicket.corpus.catalogue import FOLDER, Listing, fetch, read_catalogue
from blicket.errors import InputError

TEXT = b"utterance,meaning\na,b\n"
TINY = Listing("tiny", "", ["data/a.csv"], "some/one", "abc", checksums=(hashlib.sha256(TEXT).hexdigest(),))


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The address of a server for the folder `served`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def served(tmp_path, corpus, file):
    path = tmp_path / "served" / corpus.repository / corpus.commit / file
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def test_only_the_pinned_file_is_kept(tmp_path, mirror):
    folder, source = tmp_path / "out", served(tmp_path, TINY, "data/a.csv")
    with pytest.raises(InputError, match=r"some/one/abc/data/a\.csv: it could not be fetched: 404"):
        fetch(TINY, folder, mirror)
    source.write_bytes(TEXT + b"c,d\n")
    with pytest.raises(InputError, match=r"SHA256 hash .* does not match"):
        fetch(TINY, folder, mirror)
    assert list(folder.iterdir()) == []
    source.write_bytes(TEXT)
    (path,) = fetch(TINY, folder, mirror)
    source.unlink()
    assert (fetch(TINY, folder, mirror), path.read_bytes()) == ([path], TEXT)
    path.write_text("edited")
    with pytest.raises(InputError, match="not the corpus's file"):
        fetch(TINY, folder, mirror)
    assert path.read_text() == "edited"


def test_the_public_corpora_have_their_checksums(cli, shared, tmp_path, mirror):
    for corpus in [each for each in read_catalogue().corpora.values() if each.repository]:
        own = shared / "corpora" / corpus.name
        folder, whole = own if own.is_dir() else own.parent, {}
        for file, checksum in zip(corpus.files, corpus.checksums, strict=True):
            if (folder / Path(file).name).is_file():
                shutil.copyfile(folder / Path(file).name, served(tmp_path, corpus, file))
                whole[file] = checksum
            else:  # Only a sample of it is here.
                assert checksum in (shared / "corpora" / "README.md").read_text(encoding="utf-8")
        here = corpus._replace(files=list(whole), checksums=tuple(whole.values()))
        assert whole and all(path.is_file() for path in fetch(here, tmp_path / "all" / corpus.name, mirror))
    assert "cite: Mahon, Johnson and Steedman" in cli("corpus", "get", "adam", "--mirror", mirror).stdout
    assert (tmp_path / "adam" / "adam.json").is_file()


def test_listing_and_copying_bundled_corpora(cli, tmp_path, mirror):
    listed = {each["name"]: each for each in cli("corpus", "list", "--json").json["corpora"]}
    assert {"doggies", "adam", "hagar-full", "geo880"} <= listed.keys()
    assert all((FOLDER / file).is_file() for each in listed.values() if not each["commit"] for file in each["files"])
    (path,) = fetch(read_catalogue().corpora["doggies"], tmp_path, mirror)
    assert path.read_bytes() == (FOLDER / "doggies.jsonl").read_bytes()
