import os
import platform
from dataclasses import asdict
from typing import Annotated

import typer

from chieubai.cli.common import AsJson, fail, print_json, warn
from chieubai.registry import GAMES


def bench(
    scale: Annotated[float, typer.Option(min=0.01, max=100, help="Multiplies the number of samples.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Measure the product's speed on this machine, against its targets. It takes a few minutes."""
    from chieubai.lab.bench import measure  # slow to import, and the table should start fast

    machine = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    figures = {}
    warn(f"Measuring on {machine}")
    try:
        for figure in measure(GAMES, scale):
            figures[figure.name] = asdict(figure) | {"met": figure.met}
            if not as_json:
                verdict = f"{'meets' if figure.met else 'MISSES'} {figure.target:g}"
                print(
                    f"{figure.name:<26}{figure.value:>9.2f} {figure.unit:<10} {verdict:<12} n={figure.samples}",
                    flush=True,
                )
    except (OSError, ValueError) as error:
        fail(f"the benchmark could not run: {error}")
    if as_json:
        print_json({"machine": machine, "figures": figures})
