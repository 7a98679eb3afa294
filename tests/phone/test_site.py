"""Tests `chieubai site`: what it downloads, what it trims, and what it writes."""

import ast
import gzip
import io
import json
import os
import re
import shutil
import sys
import tarfile
import threading
import zipfile
from contextlib import closing
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

import chieubai as package
from chieubai.bench import live_broker
from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES
from chieubai.site import downloads
from chieubai.site.python_bundle import python_folder
from chieubai.site.relay import relay_addresses
from tests.docs.test_manual import ROOT
from tests.hosting import Host, chieubai


def packed(site, name):
    with tarfile.open(site / "python" / name) as archive:
        return archive.getnames()


def test_no_module_that_our_code_imports_has_been_trimmed_away(site):
    with tarfile.open(downloads.fetch(downloads.PYODIDE, downloads.cache_folder(), print)) as archive:
        stock = zipfile.ZipFile(io.BytesIO(archive.extractfile("package/python_stdlib.zip").read())).namelist()
    with zipfile.ZipFile(io.BytesIO(gzip.decompress((site / "python/stdlib.pack").read_bytes()))) as ours:
        trimmed = {re.split("[/.]", name)[0] for name in stock} - {
            re.split("[/.]", name)[0] for name in ours.namelist()
        }
    trimmed -= {re.split("[/.]", name)[0] for name in packed(site, "extras.pack")}
    shipped = [name for archive in ("app", *GAMES) for name in packed(site, f"{archive}.pack")]
    sources = [Path(package.__file__).parents[1] / name[:-1] for name in shipped if name.endswith(".pyc")]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source.read_bytes()))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert ("email" in trimmed, len(sources) > 100) == (True, True)
    assert {name.split(".")[0] for name in imported} & trimmed == set()


def test_it_has_its_icons_and_licences(site):
    assert all((site / icon["src"]).is_file() for icon in json.loads((site / "manifest.json").read_bytes())["icons"])
    headings = re.findall("(?m)^==== ([A-Za-z_]+)", (site / "python/licences.txt").read_text("utf-8"))
    assert {
        "Pyodide",
        "Python",
        "numpy",
        "msgspec",
        "cachetools",
        "charset_normalizer",
        "wcwidth",
        "confusable_homoglyphs",
    } <= set(headings)


def test_writing_again_gives_the_same_version_and_drops_only_its_own_leftovers(site, running_relays, tmp_path):
    copy = shutil.copytree(site, tmp_path / "site")
    for name in ("CNAME", "web/old.js", "../outside"):
        (copy / name).write_text("x")
    (copy / "files.json").write_text('["web/old.js", "../outside"]')
    relays = [f"--relay={relay.url}" for relay in running_relays]
    assert json.loads(chieubai("site", copy, "--json", *relays).stdout)["compressed_bytes"] < 10_000_000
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
    monkeypatch.setattr(downloads, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match="ensurepip"):
        downloads.fetch(downloads.NUMPY, tmp_path, print)


def test_a_download_that_is_not_the_pinned_one_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(
        downloads, "pip_command", lambda: [sys.executable, "-c", "open('numpy.whl', 'w').write('other')"]
    )
    (tmp_path / downloads.NUMPY.sha256).write_text("damaged")
    with pytest.raises(Refusal, match="pinned hash"):
        downloads.fetch(downloads.NUMPY, tmp_path, print)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["damaged"]


@pytest.fixture
def publish_numpy(site, tmp_path, monkeypatch):
    """Points pip at an index on loopback. Yields a function that puts the pinned NumPy there as another version."""
    (folder := tmp_path / "index/numpy").mkdir(parents=True)
    for name in [it for it in os.environ if it.startswith("PIP_") or "proxy" in it.lower()]:
        monkeypatch.delenv(name)

    def publish(version, changes=None):
        with (
            zipfile.ZipFile(pinned) as old,
            zipfile.ZipFile(folder / f"numpy-{version}-cp314-cp314-pyemscripten_2026_0_wasm32.whl", "w") as new,
        ):
            about = f"numpy-{version}.dist-info"
            files = {re.sub(r"numpy-.*?\.dist-info", about, name): old.read(name) for name in old.namelist()}
            files[f"{about}/METADATA"] = f"Metadata-Version: 2.1\nName: numpy\nVersion: {version}\n"
            for name, data in (files | (changes or {})).items():
                new.writestr(name, data)

    pinned = downloads.fetch_numpy(downloads.cache_folder(), print)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)) as index:
        threading.Thread(target=index.serve_forever, daemon=True).start()
        settings = {
            "CONFIG_FILE": os.devnull,
            "INDEX_URL": f"http://127.0.0.1:{index.server_port}",
            "NO_CACHE_DIR": "1",
            "DISABLE_PIP_VERSION_CHECK": "1",
        }
        for name, value in settings.items():
            monkeypatch.setenv(f"PIP_{name}", value)
        yield publish
        index.shutdown()


def test_the_final_numpy_stands_in_for_a_deleted_candidate(publish_numpy, tmp_path):
    for version in ("2.6.0", "2.6.1rc1", "2.7.0"):
        publish_numpy(version)
    told = []
    wheel = downloads.fetch_numpy(tmp_path / "cache", told.append)
    assert "numpy-2.6.0-cp314" in told[-1]
    assert downloads.sha256(wheel) in told[-1]
    shutil.rmtree(tmp_path / "index")
    assert downloads.fetch_numpy(tmp_path / "cache", print) == wheel


def test_a_candidate_with_the_wrong_hash_is_not_replaced_by_the_final_numpy(publish_numpy, tmp_path):
    for version in (downloads.NUMPY.version, "2.6.0"):
        publish_numpy(version)
    with pytest.raises(Refusal, match="pinned hash"):
        downloads.fetch_numpy(tmp_path / "cache", print)


@pytest.mark.full
def test_the_site_builds_on_the_final_numpy_only_if_hard_can_play_with_it(publish_numpy, tmp_path):
    without_numpy = shutil.ignore_patterns(downloads.NUMPY.sha256, "*numpy*", "tmp*")
    cache = shutil.copytree(downloads.cache_folder(), tmp_path / "cache", ignore=without_numpy)
    publish_numpy("2.6.0", {"numpy/version.py": "import numpy.random"})  # which is trimmed away
    with pytest.raises(Refusal, match=r"(?s)doesn't work in the app.*numpy\.random"):
        python_folder(GAMES, cache, print)
    publish_numpy("2.6.1")
    assert b"numpy-2.6.1.dist-info" in python_folder(GAMES, cache, print)["licences.txt"]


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


def test_the_relays_are_the_three_public_ones_unless_others_are_named():
    assert [urlsplit(url).hostname for url in relay_addresses([])] == [
        "broker.emqx.io",
        "broker.hivemq.com",
        "test.mosquitto.org",
    ]
    given = [" WSS://MQTT.Example.org:8084/Mqtt", "ws://localhost:9001", "ws://[::1]:9001", "ws://localhost:9001"]
    assert relay_addresses(given) == ["wss://mqtt.example.org:8084/Mqtt", "ws://localhost:9001", "ws://[::1]:9001"]
    assert relay_addresses(["none"]) == []


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["ws://mqtt.example.org"], "only on loopback"),
        (["ws://127.0.0.1.example.org"], "only on loopback"),
        (["mqtt://mqtt.example.org"], "WebSocket address"),
        (["wss://mqtt.example.org:99999"], "WebSocket address"),
        (['wss://example.org/"><script>'], "WebSocket address"),
        (["wss://me:secret@mqtt.example.org"], "password"),
        (["none", "wss://mqtt.example.org"], "together"),
        ([f"wss://{number}.example.org" for number in range(9)], "8 times"),
    ],
)
def test_a_bad_relay_is_refused_before_anything_is_written(tmp_path, given, cause):
    done = chieubai("site", tmp_path / "site", *(f"--relay={it}" for it in given))
    assert (done.returncode, cause in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_a_site_may_contact_only_its_own_relays(site, running_relays):
    allowed = re.search("connect-src (.*?);", (site / "join/index.html").read_text("utf-8"))[1]
    assert allowed.split() == ["'self'", *(relay.url.removesuffix("/mqtt") for relay in running_relays)]


def test_the_manuals_mosquitto_is_the_tested_one_and_listens_only_on_loopback(running_relays):
    assert f"```text\n{live_broker.SETTINGS}```" in (ROOT / "docs/hosts/publish-the-app.md").read_text("utf-8")
    running_relays[0].reset()
    sockets = psutil.Process(running_relays[0].broker.process.pid).net_connections()
    assert [it.laddr.ip for it in sockets if it.status == "LISTEN"] == ["127.0.0.1"] * 2
