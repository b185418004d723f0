"""phones.py ADDRESS COMMAND: twelve phones and a TV, each on its own simulated radio. Prints JSON lines."""

import ctypes
import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

COOKIES = Path("/root/cookies.json")
PLAYERS, TV = range(1, 13), 13
address, command, *arguments = sys.argv[1:]
cookies = json.loads(COOKIES.read_text()) if COOKIES.exists() else {}


def send(radio, path, body=None):
    if address != "127.0.0.1":
        with Path(f"/run/netns/radio{radio}").open() as namespace:
            assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0  # this thread's alone
    connection = HTTPConnection(address, timeout=300)
    headers = {"Content-Type": "application/json", "Cookie": cookies.get(str(radio), "")}
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    return connection.getresponse()


def call(radio, path, body=None):
    with closing(send(radio, path, body)) as response:
        if cookie := response.getheader("Set-Cookie"):
            cookies[str(radio)] = cookie.split(";")[0]
        reply = json.load(response)
        assert response.status == 200, (path, response.status, reply)
        return reply


def say(**fields):
    print(json.dumps(fields), flush=True)


def watch_until_over(radio):
    with closing(send(radio, "/api/events")) as stream:
        views = (json.loads(line[5:]) for line in stream if line.startswith(b"data:") and b'"game"' in line)
        return next(view["game"]["result"]["winner"] for view in views if view["game"]["phase"] == "over")


def start():
    for radio in PLAYERS:
        call(radio, "/api/join", {"name": f"Guest {radio}"})
    COOKIES.write_text(json.dumps(cookies))
    say(game=call(1, "/api/start", {"game": "calypso", "options": {"look_seconds": 0}})["game"])


def play():
    chooser = random.Random(1)
    with ThreadPoolExecutor(TV) as watchers:
        endings = watchers.map(watch_until_over, [*PLAYERS, TV])
        while call(TV, "/api/view")["game"]["phase"] != "over":
            for radio in PLAYERS:
                for prompt in call(radio, "/api/view")["prompts"][:1]:
                    choice = chooser.sample([option["id"] for option in prompt["options"]], prompt["pick"])
                    answer = {"prompt": prompt["id"], "choice": choice}
                    call(radio, "/api/answer", answer)
                    say(radio=radio, answer=answer)
        say(endings=list(endings))


def repeat(acknowledged):
    """A move that was kept is a 200 that changes nothing when it is sent again. A lost one is not."""
    before = [call(radio, "/api/view") for radio in PLAYERS]
    for move in json.loads(acknowledged):
        call(move["radio"], "/api/answer", move["answer"])
    say(unchanged=before == [call(radio, "/api/view") for radio in PLAYERS], phase=before[0]["game"]["phase"])


def status(path):
    say(status=send(1, path).status)


{"start": start, "play": play, "repeat": repeat, "status": status}[command](*arguments)
