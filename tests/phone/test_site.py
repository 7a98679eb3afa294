import ast
import io
import json
import os
import re
import shutil
import sys
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import httpx
import pytest

import chieubai as package
from chieubai.game.refusal import Refusal
from chieubai.site import runtime
from tests.hosting import Host, chieubai


def packed(site, name):
    with tarfile.open(site / "python" / name) as archive:
        return archive.getnames()


def test_no_module_that_our_code_imports_has_been_trimmed_away(site):
    with tarfile.open(runtime.fetch(runtime.PYODIDE, runtime.cache_folder(), print)) as archive:
        stock = zipfile.ZipFile(io.BytesIO(archive.extractfile("package/python_stdlib.zip").read())).namelist()
    with zipfile.ZipFile(site / "python/stdlib.zip") as ours:
        trimmed = {re.split("[/.]", name)[0] for name in stock} - {
            re.split("[/.]", name)[0] for name in ours.namelist()
        }
    sources = [
        Path(package.__file__).parents[1] / name[:-1] for name in packed(site, "app.pack") if name.endswith(".pyc")
    ]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source.read_bytes()))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert ("email" in trimmed, len(sources) > 100) == (True, True)
    assert {name.split(".")[0] for name in imported} & trimmed == set()


def test_it_has_its_icons_and_licences(site):
    assert all((site / icon["src"]).is_file() for icon in json.loads((site / "manifest.json").read_bytes())["icons"])
    headings = re.findall("(?m)^==== ([A-Za-z_]+)", (site / "python/licences.txt").read_text("utf-8"))
    assert {"Pyodide", "Python", "numpy", "msgspec", "cachetools", "charset_normalizer"} <= set(headings)


def test_writing_again_gives_the_same_version_and_drops_only_its_own_leftovers(site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    for name in ("CNAME", "web/old.js", "../outside"):
        (copy / name).write_text("x")
    (copy / "files.json").write_text('["web/old.js", "../outside"]')
    assert json.loads(chieubai("site", copy, "--json").stdout)["compressed_bytes"] < 10_000_000
    assert [(copy / name).exists() for name in ("CNAME", "web/old.js", "../outside")] == [True, False, True]
    assert (copy / "sw.js").read_bytes() == (site / "sw.js").read_bytes()


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = chieubai("site", tmp_path)
    assert (done.returncode, "holds other files" in done.stderr, (tmp_path / "index.html").read_text()) == (
        1,
        True,
        "mine",
    )
    assert chieubai("site", tmp_path / "index.html").returncode == 1


def test_a_missing_tool_is_named(tmp_path, monkeypatch):
    done = chieubai("site", tmp_path / "site", env=os.environ | {"PATH": str(tmp_path)})
    assert (done.returncode, "apt install nodejs npm" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match="ensurepip"):
        runtime.fetch(runtime.NUMPY, tmp_path, print)


def test_a_download_that_is_not_the_pinned_one_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "_pip", lambda: [sys.executable, "-c", "open('numpy.whl', 'w').write('other')"])
    (tmp_path / runtime.NUMPY.sha256).write_text("damaged")
    with pytest.raises(Refusal, match="pinned hash"):
        runtime.fetch(runtime.NUMPY, tmp_path, print)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["damaged"]


def test_a_server_serves_it_beside_itself(site, tmp_path):
    assert "chieubai site" in chieubai("play", "--app", tmp_path).stderr
    with (
        closing(Host(tmp_path, flags=["--app", str(site)])) as host,
        httpx.Client(base_url=host.url, trust_env=False) as web,
    ):
        assert '"offers_app":true' in web.get("/").text
        assert web.get("/app/tusac/rules?lang=vi").headers["location"] == "rules/?lang=vi"
        assert web.get("/app/tusac/rules/").content == (site / "tusac/rules/index.html").read_bytes()
        assert web.get("/app/sw.js").headers["cache-control"] == "no-cache"
