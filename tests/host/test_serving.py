import argparse
import asyncio
import socket
from urllib.parse import urlsplit

import aiohttp
import pytest
from aiohttp import web

from tapref import serving, serving_arguments


def ask(path="", headers=None, host=serving_arguments.LOOPBACK, folder=None):
    """One request to a server on loopback, which believes that it listens on `host`."""

    async def hello(request):
        return web.Response(text="hello")

    async def talk():
        app = serving.application(host)
        app.router.add_get("/hello", hello)
        if folder:
            serving.add_files(app, "/", folder)
        async with serving.listening(app) as address, aiohttp.ClientSession() as client:
            port = urlsplit(address).port
            sent = {name: value.format(port=port) for name, value in (headers or {}).items()}
            async with client.get(address + path, headers=sent) as response:
                return response.status, response.headers, await response.text()

    return asyncio.run(talk())


@pytest.mark.parametrize("name", ["127.0.0.1:{port}", "localhost:{port}", "LOCALHOST", "[::1]:{port}"])
def test_answers_to_the_names_of_loopback(name):
    assert ask("hello", {"Host": name})[::2] == (200, "hello")


@pytest.mark.parametrize("name", ["example.test:{port}", "localhost.example.test", "192.0.2.1", "[::1"])
def test_refuses_any_other_host(name):
    assert ask("hello", {"Host": name})[0] in (400, 403)


def test_on_every_interface_answers_to_addresses_but_not_to_strange_names():
    assert ask("hello", {"Host": "192.0.2.1:{port}"}, host="0.0.0.0")[0] == 200
    assert ask("hello", {"Host": socket.gethostname()}, host="0.0.0.0")[0] == 200
    assert ask("hello", {"Host": "example.test"}, host="0.0.0.0")[0] == 403


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://127.0.0.1:{port}", 200),
        ("http://127.0.0.1:1", 403),
        ("http://example.test", 403),
        ("null", 403),
    ],
)
def test_answers_only_its_own_origin(origin, status):
    assert ask("hello", {"Origin": origin})[0] == status


@pytest.mark.parametrize("path", ["hello", "missing"])
def test_every_answer_forbids_other_sources_and_frames(path):
    headers = ask(path)[1]
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_serves_a_folders_page_and_scripts_and_nothing_else(tmp_path):
    for name in ("index.html", "main.js", "notes.py"):
        (tmp_path / name).write_text(name)
    assert ask("", folder=tmp_path)[2] == "index.html"
    assert ask("main.js", folder=tmp_path)[1]["Content-Type"].startswith("text/javascript")
    assert ask("notes.py", folder=tmp_path)[0] == 404


def test_a_busy_port_leads_to_a_free_one():
    async def talk():
        async with serving.listening(serving.application()) as first:
            busy = urlsplit(first).port
            async with serving.listening(serving.application(), port=busy) as second:
                return busy, urlsplit(second)

    busy, second = asyncio.run(talk())
    assert second.port != busy
    assert second.hostname == "127.0.0.1"


def test_listens_on_loopback_unless_asked_and_names_a_bad_port(capsys):
    parser = argparse.ArgumentParser()
    serving_arguments.add_arguments(parser, 8000)
    assert parser.parse_args([]).host == "127.0.0.1"
    with pytest.raises(SystemExit):
        parser.parse_args(["--port", "70000"])
    assert "0 to 65535" in capsys.readouterr().err
