"""What must hold for every page, checked wherever a test has brought one to an interesting state."""

from .driving import DESKTOP, PHONE

_CONTROLS = {"button", "checkbox", "combobox", "link", "spinbutton", "textbox", "DisclosureTriangle"}


def unnamed_controls(page):
    """As the browser would present them to a screen reader."""
    session = page.context.new_cdp_session(page)
    nodes = [node for node in session.send("Accessibility.getFullAXTree")["nodes"] if not node["ignored"]]
    session.detach()
    controls = [node for node in nodes if node["role"]["value"] in _CONTROLS]
    assert controls
    return [node["role"]["value"] for node in controls if not node["name"]["value"].strip()]


def overflow_on_a_phone(page):
    page.set_viewport_size(PHONE)
    excess = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    page.set_viewport_size(DESKTOP)
    return excess


def audit(page):
    assert unnamed_controls(page) == []
    assert overflow_on_a_phone(page) == 0
