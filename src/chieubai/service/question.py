"""Only `bench/history.py` still uses this. The requests' types are in `requests.py`."""

from functools import partial
from types import SimpleNamespace
from typing import Any

Question: Any = partial(SimpleNamespace, before=None)
