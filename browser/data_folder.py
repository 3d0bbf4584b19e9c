"""The one folder that holds all state, and the secret key in it."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

KEY_FILE = "secret-key"
OWNER_ONLY = 0o600


def prepare(folder: Path, *private_files: Path) -> str:
    """Make the folder, its secret key and these files, each readable by its owner alone, and return the key."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in private_files:
            if not path.exists():
                path.touch(OWNER_ONLY)
        return _secret_key(folder / KEY_FILE)
    except OSError as error:
        advice = "Set FACETRY_DATA to a folder that you may write to."
        raise ImproperlyConfigured(f"Cannot use {folder} as the data folder: {error.strerror}. {advice}") from error


def _secret_key(path: Path) -> str:
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole or not at all, so processes that start together agree on one key.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    if key := path.read_text().strip():
        return key
    raise ImproperlyConfigured(f"{path} is empty. Delete it to get a new key, which signs everybody out.")


def derived_folder(folder: Path, *builders: Path) -> Path:
    """Name the derived files' folder after the code and data that build them, so that no other code ever reads them."""
    files = sorted(path for builder in builders for path in builder.rglob("*") if path.suffix in (".py", ".toml"))
    return folder / "derived" / hashlib.blake2b(b"".join(map(Path.read_bytes, files)), digest_size=8).hexdigest()
