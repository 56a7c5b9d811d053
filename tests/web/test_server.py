"""The server around the referee: who gets in, its limits, and how it starts and stops."""

import json
import mimetypes
import re
import signal
import socket
import sys
from functools import partial
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import pytest
from starlette.testclient import TestClient

from calibration.benchmarks import page as serving
from scorer._web import address, app, server
from scorer._web.calls import desk
from scorer._web.guard import Link
from tests.helpers import GAMES, sample_verdict
from tests.web.helpers import new_referee, sample

HERE = "http://127.0.0.1:8765"
LOCAL = ("127.0.0.1", 50000)
LINKS = [Link("local"), Link("sesame", is_lan=True)]
UPLOAD = {"url": "/call/upload", "params": {"with": json.dumps({"match": "m", "name": "a.jpg"})}}


@pytest.fixture
def client(tmp_path):
    with TestClient(app.create_app(new_referee(tmp_path), LINKS[:1]), HERE, client=LOCAL) as client:
        client.get("/?key=local")
        yield client


def test_scripts_get_their_type_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"
    assert client.get("/main.js").headers["content-type"].startswith("text/javascript")
    for path in filter(lambda path: path.is_file(), app.STATIC.rglob("*")):
        assert client.get(f"/{path.relative_to(app.STATIC).as_posix()}").content == path.read_bytes()
    assert client.get("/app.py").status_code == client.get("/%2e%2e/app.py").status_code == 404


def test_limits_are_refused_clearly(client, monkeypatch):
    assert client.post("/call/match?with=[").status_code == 400
    monkeypatch.setattr(desk, "MOST_BYTES", 1000)
    for content in (bytes(1001), iter([bytes(600)] * 2)):
        assert client.post(**UPLOAD, content=content).status_code == 413
    monkeypatch.setattr(app, "MOST_WAITING", 0)
    assert client.post(**UPLOAD, content=b"x").headers["retry-after"] == "2"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:9"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_cannot_drive_it(client, headers):
    assert client.post("/call/library", headers=headers).status_code == 403
    assert client.post("/call/library", headers={"Origin": HERE}).status_code == 200


@pytest.mark.parametrize(("address", "good"), [(LOCAL, ["local", "sesame"]), (("10.0.0.9", 1), ["sesame"])])
def test_only_a_link_gets_in_and_the_lasting_one_only_from_this_machine(tmp_path, address, good):
    served = app.create_app(new_referee(tmp_path), LINKS)
    for key in ("", "sésame", "local", "sesame"):
        client = TestClient(served, HERE, client=address)
        assert {client.get(path).status_code for path in ("/", "/main.js")} == {403}
        response = client.get(f"/?key={key}")
        assert response.status_code == client.post("/call/library").status_code == (200 if key in good else 403)
        assert key not in good or key not in str(response.url)


def test_the_link_of_a_book_lasts_until_a_new_one_is_asked_for(tmp_path):
    keys = []
    for options in ([], [], ["--new-link"]):
        with serving.server(tmp_path / "book", *options) as running, httpx.Client(trust_env=False) as client:
            keys.append(running.link.partition("?")[2])
            assert client.get(running.url).status_code == 403
            assert [client.get(f"{running.url}?{key}").status_code for key in keys] == [
                303 if key == keys[-1] else 403 for key in keys
            ]
    assert keys[0] == keys[1] != keys[2]


def on_a_terminal(lines, ink, paper):
    """The picture that a terminal with these colours shows, from its colour codes and half blocks."""
    rows = []
    for line in lines:
        front, back, upper, lower = ink, paper, [], []
        for codes, character in re.findall(r"\x1b\[([0-9;]*)m|(.)", line):
            for layer, colour in re.findall(r"([34])8;5;(16|231)", codes):
                front, back = (255 * (colour == "231"), back) if layer == "3" else (front, 255 * (colour == "231"))
            if character:
                upper.append(front if character in "▀█" else back)
                lower.append(front if character in "▄█" else back)
        rows += [upper, lower]
    return np.pad(np.kron(rows, np.ones((4, 4))), 20, constant_values=paper).astype(np.uint8)


@pytest.mark.parametrize("unicode", [True, False])
def test_the_qr_code_is_the_same_on_light_and_dark_terminals(unicode):
    url = "http://127.0.0.2:8765/?key=sesame"
    light, dark = (on_a_terminal(address.qr_lines(url, unicode), *colours) for colours in ((0, 255), (255, 0)))
    assert np.array_equal(light[20:-20, 20:-20], dark[20:-20, 20:-20]) and light[20, 20] == 255
    assert [cv2.QRCodeDetector().detectAndDecode(picture)[0] for picture in (light, dark)] == [url, url]


@pytest.mark.parametrize(
    ("real", "virtual"),
    [
        ("wlp3s0", "virbr0"),
        ("eth0", "docker0"),
        ("en0", "bridge100"),
        ("en0", "utun4"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "VirtualBox Host-Only Ethernet Adapter"),
        ("Realtek PCIe GbE Family Controller", "Hyper-V Virtual Ethernet Adapter"),
        ("Realtek PCIe GbE Family Controller", "Microsoft Wi-Fi Direct Virtual Adapter"),
    ],
)
def test_the_qr_code_has_the_address_of_a_real_adapter(monkeypatch, real, virtual):
    listed = [("lo", "127.0.0.1"), (virtual, "192.168.56.1"), (real, ("::1", 0, 0)), (real, "10.0.0.7")]
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, nice_name=name)]) for name, ip in listed]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    assert address.lan_addresses() == ["10.0.0.7", "192.168.56.1"]
    code = "\n".join(address.qr_lines("http://10.0.0.7:8765/?key=sesame", unicode=True))
    announced = server.announcement(8765, LINKS, "book")
    assert announced.startswith(code) and re.findall(r"http://127\S+", announced) == [f"{HERE}/?key=local"]


def test_a_taken_port_or_a_wrong_book_is_a_clear_error(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", taken.getsockname()[1], "--book", tmp_path / "book")
    assert result.code == 2 and "--port" in result.err
    (tmp_path / "photo.jpg").write_bytes(sample("shapes"))
    result = cli("serve", "--port", 0, "--book", tmp_path / "photo.jpg")
    assert result.code == 5 and "not a book" in result.err and (tmp_path / "photo.jpg").read_bytes() == sample("shapes")


def test_the_default_book_is_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(server.platformdirs, "user_data_path", lambda name, appauthor: tmp_path / "data" / name)
    assert server.default_book() == str(tmp_path / "data" / "scorer" / "book.sqlite")
    assert (tmp_path / "data" / "scorer").is_dir()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_does_not_wait_for_a_stalled_upload(tmp_path, capfd, request):
    # A run in the background ignores Ctrl+C, and the server would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(partial(signal.signal, signal.SIGINT, before))
    with serving.server(tmp_path / "book") as running:
        port = int(running.url.split(":")[-1].strip("/"))
        link = Link(running.link.partition("=")[2])
        with socket.create_connection(("127.0.0.1", port)) as stalled:
            head = (
                "POST /call/upload HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\nExpect: 100-continue\r\n"
                f"Cookie: {link.cookie}={link.secret}\r\n\r\n"
            )
            stalled.sendall(head.encode())
            assert b"100 Continue" in stalled.recv(100)
            running.process.send_signal(signal.SIGINT)
            assert running.process.wait(timeout=20) == 130  # the upload would be given up only after a minute
    assert "Traceback" not in capfd.readouterr().err


def test_phones_at_once_do_not_mix_and_lose_nothing(tmp_path):
    games = GAMES * 2
    rulings, lost = serving.all_at_once(tmp_path / "book", [sample(game) for game in games])
    totals = [{player["id"]: player["total"] for player in ruling["players"]} for ruling in rulings]
    assert totals == [sample_verdict(game).totals for game in games] and lost == 0
