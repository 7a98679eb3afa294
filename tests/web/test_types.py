"""The client's generated types are up to date."""

import runpy
from pathlib import Path


def test_the_clients_types_are_the_servers():
    script = runpy.run_path(Path(__file__).parents[2] / "scripts/client_types.py")
    for path, text in script["files"]().items():
        assert path.read_text("utf-8") == text, "run scripts/client_types.py"
