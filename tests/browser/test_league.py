"""The league from a phone. The tour has its other pages."""

from playwright.sync_api import expect

from support.guests import heading, tap


def test_a_rude_name_is_forgotten_and_leaves_the_open_page_and_the_download(guests):
    guests.fill(2, ("Ann", "Rudeword"))
    guests.start("fleet")
    guests.play_to("over")
    page = guests.phone_of("s1")
    tap(page, "Standings", "People", "Rudeword", "Forget this name")
    guests.ok()
    expect(heading(page)).to_have_text("People")
    expect(page.get_by_role("button", name="Player 2")).to_be_visible()
    tap(page, "Back")
    expect(page.locator(".ranking bdi")).to_have_text(["Ann"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Games as CSV").click()
    sheet = download.value.path().read_text(encoding="utf-8-sig")
    assert ("A former guest" in sheet, "Rudeword" in sheet) == (True, False)
    tap(page, "Game 1")
    assert "Rudeword" not in page.locator("body").text_content()
