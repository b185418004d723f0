"""Runs the pages' own `link.js` and `patch.js` in Node, on events that a test has gathered."""

import json
import shutil
import subprocess
from pathlib import Path

import tablebox_web

STATIC = Path(tablebox_web.__file__).parent / "static"

_PAGE = """
import { readFileSync } from "node:fs";
import { follow } from "./link.js";

let source;
globalThis.document = { addEventListener() {} };
globalThis.addEventListener = () => {};
globalThis.EventSource = class {
  constructor() { source = this; }
  addEventListener(name, listener) { this[`on${name}`] = listener; }
  close() {}
};
const reopen = follow("/api/events", (view) => console.log(JSON.stringify(view)));
for (const stream of JSON.parse(readFileSync(0, "utf8"))) {
  reopen();
  for (const { event = "message", data } of stream) source[`on${event}`]({ data });
}
process.stdout.write("", () => process.exit());
"""


def views_on_a_page(streams, folder):
    """The JSON of each view that a page is handed, given each of its streams in turn as a list of events."""
    for script in ("link.js", "patch.js"):
        shutil.copy(STATIC / script, folder)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "page.js").write_text(_PAGE)
    sent = json.dumps(streams).encode()
    done = subprocess.run(["node", folder / "page.js"], input=sent, stdout=subprocess.PIPE, check=True)
    return [as_text(json.loads(line)) for line in done.stdout.splitlines()]


def as_text(view):
    """Unlike the value, it tells `1` from `true`, and one order of keys from another."""
    return json.dumps(json.loads(json.dumps(view), parse_int=float))  # JavaScript has one kind of number
