"""A table on a simulated device, played on its own clock with no browser."""

from tapref.sim.web.tags import uid_of

_TICK_MS = 20


def wait(table, ms):
    """What the page would have been told in that time, besides its view."""
    return [news for _ in range(ms // _TICK_MS) if (news := table.tick(_TICK_MS))]


def until(table, condition):
    for _ in range(500):
        if condition(table.view()):
            return table.view()
        table.tick(_TICK_MS)
    raise AssertionError(f"never came true; the screen shows {text(table)!r}")


def text(table):
    return " ".join(line["text"] for line in table.view()["screen"]["lines"])


def boot(table):
    until(table, lambda view: view["screen"]["lines"])
    wait(table, 200)


def press(table, name):
    for down in (True, False):
        table.act("button", {"name": name, "down": down})
    return wait(table, 300)


def tap(table, meaning):
    table.act("tap", {"uid": uid_of(meaning)})
    return wait(table, 600)


def start_pistol(table):
    """Two people, with the first of them to play."""
    boot(table)
    for _ in range(10):
        if not table.view()["match"]:
            press(table, "ok")
    wait(table, 3000)
    return table.view()["match"]
