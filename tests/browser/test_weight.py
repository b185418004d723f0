"""What the page costs to load, and which browsers can read it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablebox_web
from support.guests import heading

STATIC = Path(tablebox_web.__file__).parent / "static"

# Each came after Safari 14.0 or Chrome 90, or needs a secure origin.
TOO_NEW = {
    "js": r"\.at\(|\.findLast|\.toSorted|\.toReversed|\.hasOwn\(|structuredClone|\.groupBy|AbortSignal\.|"
    r"showModal|requestSubmit|\binert\b|\(\?<[=!]|^await |^\S.*= await |\.#\w|^\s+static |"
    r"randomUUID|wakeLock|crypto\.subtle|navigator\.clipboard",
    "css": r":has\(|[{;]\s*inset:|aspect-ratio: [\d./ ]+;|\d[dsl]v[hw]|@container|@layer|"
    r"color-mix|accent-color|"
    r"overflow-wrap: anywhere|(margin|padding)-(inline|block):|display: (inline-)?flex[^}]*gap:|^\s*&",
}


def bytes_to_load(guests, context, ready):
    """Headers and bodies, with nothing cached. The stream counts as its headers and its first view."""
    page = context.new_page()
    devtools, sizes, urls = context.new_cdp_session(page), {}, []

    def grow(event):
        sizes[event["requestId"]] = sizes.get(event["requestId"], 0) + event["encodedDataLength"]

    devtools.on("Network.requestWillBeSent", lambda event: urls.append(event["request"]["url"]))
    devtools.on("Network.responseReceived", lambda event: grow({**event, **event["response"]}))
    devtools.on(
        "Network.eventSourceMessageReceived", lambda e: grow({**e, "encodedDataLength": len(e["data"])})
    )
    devtools.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    devtools.send("Network.enable")
    page.goto(guests.daemon.url)
    expect(heading(page)).to_have_text(ready)
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    context.close()
    assert all(url.startswith((guests.daemon.url, "data:")) for url in urls)
    print(f"{ready}: {sum(sizes.values())} bytes in {len(sizes)} requests")
    return sum(sizes.values())


def test_the_first_load_is_at_most_45_kb_and_all_from_the_box(guests):
    guests.fill(11)
    assert 10_000 < bytes_to_load(guests, guests.context(), "Welcome aboard") <= 45_000
    assert bytes_to_load(guests, guests.hand_cookie(guests.context(), "s1"), "Choose a game") <= 45_000
    guests.start()
    guests.play_to("vote")
    assert bytes_to_load(guests, guests.context(), "Welcome aboard") <= 45_000
    voter = guests.hand_cookie(guests.context(), guests.view["waiting"][0])
    assert bytes_to_load(guests, voter, "Vote for Acting Captain") <= 45_000


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_needs_a_newer_browser_or_a_secure_origin(kind):
    files = list(STATIC.rglob(f"*.{kind}"))
    assert files
    found = {
        str(file.relative_to(STATIC)): match[0]
        for file in files
        if (match := re.search(TOO_NEW[kind], file.read_text(encoding="utf-8"), re.MULTILINE))
    }
    assert found == {}
