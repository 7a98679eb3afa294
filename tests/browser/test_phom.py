"""Plays Phỏm in a browser: taking, refused discards, laying down, the warnings and the result."""

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.phom.deals import dealt, ended_by, lesson_before, played_until


def on_mat(visitor, seat, part):
    return visitor.page.locator(f'.place:has(.seat[data-seat="{seat}"]) .{part} [data-card]')


def cards_of(locator):
    return " ".join(locator.evaluate_all("all => all.map(card => card.dataset.card)"))


def test_a_whole_deal_by_touch(visit):
    phone = visit(dealt("AS 2C 4H 5H 7S 7C 7D 9C QS KD"), settings={"pace": "quick"}, reduced_motion="no-preference")
    phone.play_by_hints(lambda name: phone.button(name).tap())
    nets = [int(net.replace("−", "-")) for net in phone.result.locator(".net").all_text_contents()]
    assert (len(nets), sum(nets)) == (4, 0)
    phone.button("Next deal").tap()
    expect(phone.page.locator("#hand button").nth(8)).to_be_visible()


def test_a_taken_card_lies_face_up_and_its_meld_is_shown_when_a_discard_would_break_it(visit):
    phone = visit(lesson_before("take"))
    expect(phone.status).to_contain_text("win 5 coins, or draw")
    phone.page.tap(".offered")
    expect(on_mat(phone, 0, "melds")).to_have_attribute("data-card", "6H")
    assert [cards_of(on_mat(phone, seat, "pile")) for seat in (0, 3)] == ["KD", "QH QS"]
    assert (phone.cards(".taken"), phone.page.text_content(".points")) == (["6H"], "23 pts")
    phone.lift("4H")
    expect(phone.status).to_contain_text("that you took needs its meld")
    assert phone.cards(".in-the-way") == ["4H", "5H", "6H"]
    expect(phone.button("Discard")).to_be_disabled()
    assert phone.accessibility_faults() == []


def test_a_refused_discard_points_to_lay_and_one_tap_lays_and_sends(visit):
    phone = visit(lesson_before("lay 4H 5H 6H"))
    phone.lift("3D")
    expect(phone.status).to_contain_text("First lay your meld")
    phone.page.tap("#actions .advised")
    # The page sends the later moves by itself, so a press straight after them is no double tap.
    phone.page.locator("#discard[aria-disabled=false]").tap()
    expect(phone.result.locator(".points-left b")).to_have_text(["3 pts", "17 pts", "35 pts", "Móm"])
    assert [cards_of(on_mat(phone, seat, "melds")) for seat in (0, 1)] == ["4H 5H 6H 7S 7C 7D", "9C TC JC QC"]


def test_laying_down_card_by_card_with_the_keyboard_stops_after_each_move(visit):
    desktop = visit(lesson_before("lay 4H 5H 6H"), size=DESKTOP)
    for cards, left in (("7S 7C 7D", 7), ("4H 5H 6H", 4), ("9C", 3)):
        for card in cards.split():
            desktop.card(card).press("Space")
        desktop.page.keyboard.press("Enter")
        expect(desktop.page.locator("#hand button")).to_have_count(left)
    assert desktop.cards() == ["AS", "2C", "3D"]


def test_a_card_that_fits_two_melds_goes_to_the_one_chosen(visit):
    def two_sends(deal):
        sends = [move.split() for move in deal.view(0).legal if move[:4] == "send"]
        return sends if len(sends) == 2 and sends[0][1] == sends[1][1] else None

    deal = played_until(two_sends)
    _, card, _, lowest = two_sends(deal)[1]
    phone = visit(deal)
    phone.lift(card)
    phone.button("Send").tap()
    phone.page.tap(f'#which-meld [value$="{lowest}"]')
    expect(phone.page.locator(f'#mat .meld:has([data-card="{lowest}"]) [data-card="{card}"]')).to_be_visible()


def test_the_mat_warns_of_a_chot_a_third_take_and_who_would_pay(visit):
    expect(visit(lesson_before("discard KS")).page.locator("#warnings")).to_have_text("Chốt: a take costs 20")
    deal = played_until(
        lambda deal: deal.due == (0,) and not deal.board.offered and deal.board.takes(1) == 2 and deal.board.stock
    )
    expect(visit(deal).page.locator("#warnings")).to_contain_text("Mai is one take from ù")
    deal = played_until(lambda deal: deal.due == (0,) and deal.board.chot_takers == (0,))
    expect(visit(deal).page.locator("#warnings")).to_contain_text("You pay for a rival's ù")


def test_going_out_is_offered_and_declining_it_is_questioned(visit):
    phone = visit(dealt("AS 2S 3S 7C 7D 7H 9C TC JC KD"))
    phone.lift("KD")
    phone.button("Discard").tap()
    phone.button("Cancel").tap()
    phone.button("Go out").tap()
    expect(phone.result).to_contain_text("+75 coins")
    expect(visit(ended_by("den_chot")).result).to_contain_text("took a chốt before this ù")


def test_the_offer_of_a_chot_names_its_risk_only_where_there_is_one(visit):
    def may_take_a_chot(deal):
        return deal.due == (0,) and deal.board.take_is_chot and "take" in deal.view(0).legal

    expect(visit(played_until(may_take_a_chot)).status).to_contain_text("pay for any rival's ù")
    expect(visit(played_until(may_take_a_chot, "den=off")).status).to_contain_text("as a chốt and win 20, or draw")


def test_the_result_says_what_the_takes_came_to(visit):
    def ended_after_one_take(deal):
        takes = [paid for paid in deal.transfers if paid.cards]
        return deal.over and [(paid.payee, paid.amount) for paid in takes] == [(0, 5)]

    expect(visit(played_until(ended_after_one_take)).result.locator(".takes")).to_contain_text("You +5, Sen −5")
