"""Ways to compare what each role's phone looks like."""

ROLES = {"loyal", "alien", "mutant", "pirate", "robot", "ace", "spy"}
LAYOUT = """() => [...document.querySelectorAll("main *, .dock *")]
  .map((node) => [node.getAttribute("class"), node.getBoundingClientRect(), getComputedStyle(node).color])"""
LINES = """() => [...document.querySelectorAll(".secret .line")]
  .map((line) => [line.offsetTop, line.offsetHeight, line.scrollHeight > line.clientHeight + 1])"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".secret .line")]
  .map((line) => parseFloat(getComputedStyle(line).fontSize)))"""


def every_role(guests):
    """Yields each role once, with its seat. One Saboteur is always left out, so it deals again."""
    guests.fill(12)
    guests.start(ace=True, spy=True)
    missing = set(ROLES)
    while missing:
        for seat, client in list(guests.clients.items()):
            if (role := client.view()["secret"]["role"]) in missing:
                missing.remove(role)
                yield role, seat
        client.post("/api/redeal")
        guests.ok()
