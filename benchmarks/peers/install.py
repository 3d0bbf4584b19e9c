"""Install the peers into the work folder: Datasette from PyPI, and Meilisearch from conda-forge."""

import shutil
import subprocess
import venv

from benchmarks.peers.task import find_program
from benchmarks.workspace import work_folder


def main() -> None:
    if not find_program("datasette"):
        venv.create(work_folder("datasette"), with_pip=True)
        subprocess.run([work_folder("datasette") / "bin" / "pip", "install", "--quiet", "datasette<1"], check=True)
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer and not find_program("meilisearch"):
        options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        subprocess.run(
            [installer, "create", *options, "--prefix", work_folder() / "meilisearch", "meilisearch"], check=True
        )
    for name in ("datasette", "meilisearch"):
        print(f"{name}: {find_program(name) or 'absent; it needs micromamba, mamba or conda on PATH'}")


if __name__ == "__main__":
    main()
