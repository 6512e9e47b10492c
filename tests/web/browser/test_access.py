"""Playing without a mouse or without scripts, and text that looks like markup."""

from playwright.sync_api import expect

from .audits import audit, overflow_on_a_phone, unnamed_controls
from .driving import answer, button, connected, say, toast
from .parlour import MARKUP


def tab_to(target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        target.page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {target}")


def test_a_game_is_started_and_played_by_keyboard_alone(visit):
    page = visit("/")
    keys = page.keyboard
    tab_to(button(page.locator("[data-game=botf-risk]"), "Try with bots"))
    keys.press("Enter")
    connected(page)
    tab_to(page.get_by_role("link", name="Skip to the question"))
    keys.press("Enter")
    keys.press("Tab")
    expect(button(page, "Federation")).to_be_focused()
    keys.press("Space")
    expect(page.locator("#prompt")).to_contain_text("Which territories")
    expect(page.locator("#prompt")).to_be_focused()

    free = page.locator(".place[role=button]").first
    name = free.get_attribute("data-place")
    tab_to(free)
    keys.press("Enter")
    expect(page.locator(".sequence option:checked")).to_have_text([name, "Add…"])
    expect(free).to_be_focused()
    tab_to(button(page, "Send"), "Shift+Tab")
    keys.press("Enter")
    expect(page.locator("#story")).to_contain_text(f"claims {name}.")


def test_forms_work_without_scripts(visit, parlour):
    page = visit(parlour["Ann"], java_script_enabled=False)
    toast(page, "excess", "12")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_have_text("Too many for excess.")
    expect(page.get_by_label("Words")).to_have_value("excess")
    page.get_by_role("spinbutton", name="Glasses").fill("2")
    button(page, "Send").click()
    expect(page.locator("#sealed")).to_contain_text("excess")
    say(page, "Cheers")
    expect(page.locator(".said p")).to_have_text(["Ann Cheers"])


def test_markup_stays_text(visit, server):
    name = "<b>Ann</b>"
    seats = server.begin("parlour", [name, "Bob"])
    ann, bob, host = (visit(seats[seat]) for seat in (name, "Bob", "host"))
    say(ann, MARKUP + "w" * 200)
    toast(ann, MARKUP, "12")
    button(ann, "Send").click()
    for part in (".brand", "#story", "#detail", "#refusal", "#view", ".said"):
        expect(ann.locator(part)).to_contain_text(MARKUP)
    expect(bob.locator(".said strong")).to_have_text(name)
    for page in (ann, bob):
        toast(page, MARKUP)
        answer(page)
    answer(ann, MARKUP)
    expect(host.locator("#story")).to_contain_text(f"Door 1 was {MARKUP}.")
    setup = visit("/games/parlour/new")
    expect(setup.locator("#settings code")).to_have_text(["rounds", MARKUP])
    for page in (ann, bob, host, setup):
        expect(page.locator("img, b")).to_have_count(0)
        audit(page)


def test_the_watch_kept_on_every_page_sees_what_it_is_for(visit):
    page = visit("/")
    page.evaluate("""() => {
        const input = document.body.appendChild(document.createElement("input"));
        input.style.width = input.style.maxWidth = "500px";
        input.setAttribute("onclick", "0");
        input.click();
        setTimeout(() => { throw new Error("broken"); });
    }""")
    assert unnamed_controls(page) == ["textbox"]
    assert overflow_on_a_phone(page) > 0
    assert any("broken" in each for each in visit.complaints)
    assert any(each.startswith("CSP") for each in visit.complaints)
    visit.complaints.clear()
