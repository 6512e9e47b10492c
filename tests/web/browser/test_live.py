"""A seat's page while things happen around it."""

from playwright.sync_api import expect

from .driving import answer, button, connected, say, toast


def at_the_doors(visit, parlour):
    ann, bob = visit(parlour["Ann"]), visit(parlour["Bob"])
    for page in (bob, ann):
        toast(page, "us")
        answer(page)
    expect(ann.locator("#prompt")).to_have_text("Door 1?")
    return ann


def test_updates_keep_what_is_typed_and_where(visit, parlour):
    ann, bob = visit(parlour["Ann"]), visit(parlour["Bob"])
    words, message = ann.get_by_label("Words"), ann.get_by_label("Message to Lounge")
    words.fill("absent frends")
    for _ in "ends":
        words.press("ArrowLeft")
    say(bob, "Hurry up")
    expect(ann.locator(".said")).to_contain_text("Hurry up")
    ann.keyboard.type("i")
    expect(words).to_have_value("absent friends")

    message.fill("Nearly")
    say(bob, "Still waiting")
    expect(ann.locator(".said")).to_contain_text("Still waiting")
    ann.keyboard.type(" there")
    expect(message).to_have_value("Nearly there")
    expect(words).to_have_value("absent friends")


def test_a_new_question_does_not_take_the_focus_from_the_chat(visit, parlour):
    ann, bob = visit(parlour["Ann"]), visit(parlour["Bob"])
    toast(ann, "us")
    answer(ann)
    ann.get_by_label("Message to Lounge").fill("Your")
    toast(bob, "them")
    answer(bob)
    expect(ann.locator("#prompt")).to_have_text("Door 1?")
    ann.keyboard.type(" turn")
    ann.keyboard.press("Enter")
    expect(bob.locator(".said p")).to_have_text(["Ann Your turn"])


def test_a_double_click_answers_once(visit, parlour):
    ann = at_the_doors(visit, parlour)
    button(ann, "Left").dblclick()
    expect(ann.locator("#prompt")).to_have_text("Door 2?")

    # A slow one, whose second half lands on the next question's button.
    button(ann, "Left").hover()
    ann.mouse.down()
    ann.mouse.up()
    expect(ann.locator("#prompt")).to_have_text("Door 3?")
    button(ann, "Left").hover()
    ann.mouse.down(click_count=2)
    ann.mouse.up(click_count=2)

    say(ann, "Requests go in order, so any answer has arrived before this.")
    answer(ann, "Right")
    doors = ann.locator("#story p", has_text="Door")
    expect(doors).to_have_text(["Door 1 was Left.", "Door 2 was Left.", "Door 3 was Right."])


def test_a_page_reconnects_after_the_server_is_killed(visit, server, parlour):
    visit.expected_failures.append("net::ERR_")
    ann, bob = visit(parlour["Ann"]), visit(parlour["Bob"])
    toast(bob, "the sea", "2")
    answer(bob)
    say(bob, "Done")
    toast(ann, "the land", "3")
    ann.get_by_label("Message to Lounge").fill("Half a tho")
    server.kill()
    try:
        expect(ann.locator("#connection")).to_have_text("Reconnecting…")
        button(ann, "Send").click()
        expect(ann.locator("#notice")).to_contain_text("cannot be reached")
    finally:
        server.start()
    connected(ann)
    expect(ann.locator("#notice")).to_be_empty()
    expect(ann.get_by_label("Message to Lounge")).to_have_value("Half a tho")
    expect(ann.locator(".said p")).to_have_text(["Bob Done"])
    answer(ann)
    expect(ann.locator("#story")).to_contain_text("You drink to the land.")
    expect(bob.locator("#view .brief").first).to_have_text("Glasses5")


def test_send_works_and_every_page_follows_with_many_pages_in_one_browser(visit, server, parlour):
    pages = [visit(parlour["Ann"])]
    elsewhere = server.begin("parlour", ["Cy", "Dee"])
    for path in [parlour["host"], elsewhere["Cy"], *[parlour["Ann"]] * 5, parlour["Bob"]]:
        pages.append(pages[0].context.new_page())
        pages[-1].goto(path)
        connected(pages[-1])
    assert {page.evaluate("document.visibilityState") for page in pages} == {"visible"}
    ann, bob, cy = pages[0], pages[-1], pages.pop(2)
    toast(bob, "the sea")
    say(ann, "Hurry up")
    for page in pages:
        expect(page.locator(".said p")).to_have_text(["Ann Hurry up"])
    answer(bob)
    toast(ann, "the land")
    answer(ann)
    expect(bob.locator("#story")).to_contain_text("You drink to the sea.")
    expect(pages[-2].locator("#prompt")).to_have_text("Door 1?")
    assert "the land" not in bob.content() + cy.content()
    assert "Hurry up" not in cy.content()

    for page in pages[:-1]:
        page.close()
    say(bob, "Alone")
    expect(bob.locator(".said p")).to_have_text(["Ann Hurry up", "Bob Alone"])
