"""Score sheets and backup files in the app for phones."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.browser.test_score_sheet import expect_totals, put_in_indexed_db, tap
from tests.core.test_sheets import SAMPLE
from tests.hosting import Host
from tests.lab.test_arena import wait_until
from tests.phone.test_app import SAMPLE as OLD_BACKUP

SHEETS = "Score sheet for real cards"


@pytest.mark.slow
def test_a_corrected_sheet_outlasts_an_old_backup_and_the_restore_can_be_taken_back(playwright, site, tmp_path):
    with closing(Host(tmp_path / "data", flags=["--app", str(site)])) as host:
        phone = Phone(playwright, tmp_path / "profile", f"{host.url}/app").install()
        page = phone.page

        # The server and its app showed the same sheets, so each gets them.
        put_in_indexed_db(phone, SAMPLE["chieubai.sheet.a"])
        page.goto(f"{host.url}/sheet")
        expect(page.locator(".sheet-link")).to_have_count(1)
        assert put_in_indexed_db(phone) == ["a"]
        phone.open("/").go(SHEETS).page.locator(".sheet-link").tap()
        wait_until(lambda: put_in_indexed_db(phone) == [])

        phone.button("Mend deal 2").tap()
        tap(phone, "Delete this deal")
        expect_totals(page, "+10", "−20", "+20", "−10")
        phone.go("Install and back up").page.set_input_files("input[type=file]", OLD_BACKUP)
        phone.button("Yes, replace").click(timeout=60_000)
        expect(page.locator("#backup-note")).to_contain_text("1 score sheet in the file differs")
        expect(phone.go("Past deals").page.locator(".rows").first).to_contain_text("210 coins")

        phone.go("Install and back up").button("Go back to it").tap()
        expect(page.locator("#confirm")).to_contain_text("1 deal played here is not in the file")
        phone.button("Yes, replace").click()
        expect(page.locator(".earlier")).to_have_count(2)
        assert phone.accessibility_faults() == []
        expect(phone.go("Past deals").page.locator(".rows").first).to_contain_text("No finished deal yet")
        expect(phone.go(SHEETS).page.locator(".sheet-link")).to_contain_text(["=1+1 +10", "Copy 2", "Lan +22"])
        phone.context.close()
    assert phone.errors == []
