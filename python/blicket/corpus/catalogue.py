"""The corpora that come with blicket, and the public ones that it can fetch. They are listed in a data file."""

import logging
import shutil
import tomllib
from pathlib import Path
from typing import NamedTuple

lazy import pooch

from blicket.errors import InputError, Place
from blicket.files import BUNDLED, read_text, reporting

FOLDER = BUNDLED / "corpora"


class Listing(NamedTuple):
    name: str
    description: str
    #: Each file's path: under `FOLDER`, or in the repository.
    files: list[str]
    repository: str = ""
    commit: str = ""
    citation: str = ""
    licence: str = ""
    #: The SHA-256 of each file.
    checksums: tuple[str, ...] = ()


class Catalogue(NamedTuple):
    #: The address under which a file is `repository/commit/path`.
    host: str
    corpora: dict[str, Listing]


def read_catalogue() -> Catalogue:
    data = tomllib.loads(read_text(FOLDER / "catalogue.toml"))
    corpora = {name: Listing(name, **each) for name, each in data["bundled"].items()}
    for name, each in data["public"].items():
        corpora[name] = Listing(name, **each | {"files": list(each["files"])}, checksums=tuple(each["files"].values()))
    return Catalogue(data["host"], corpora)


def fetch(corpus: Listing, folder: Path, host: str) -> list[Path]:
    """Put the files of a corpus in a folder. One that is there already is checked, and never replaced."""
    pooch.get_logger().setLevel(logging.WARNING)
    targets = [folder / Path(file).name for file in corpus.files]
    checksums = corpus.checksums or [pooch.file_hash(FOLDER / file) for file in corpus.files]
    for file, checksum, target in zip(corpus.files, checksums, targets, strict=True):
        with reporting(target):
            folder.mkdir(parents=True, exist_ok=True)
            if target.exists():
                if pooch.file_hash(target) != checksum:
                    raise InputError(
                        "this is not the corpus's file; move it, or choose another --out", Place(str(target))
                    )
                continue
            if not corpus.repository:
                shutil.copyfile(FOLDER / file, target)
                continue
        address = f"{host.rstrip('/')}/{corpus.repository}/{corpus.commit}/{file}"
        try:
            pooch.retrieve(address, f"sha256:{checksum}", target.name, folder)
        except (OSError, ValueError) as error:
            raise InputError(f"it could not be fetched: {error}", Place(address)) from None
    return targets
