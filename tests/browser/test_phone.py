"""The console at a phone's width, in the language whose words are longest."""

from playwright.async_api import expect

from tests.support.browsing import browsing
from tests.support.engagement import open_office
from tests.support.people import enrolled
from veedor_console.audits.frame import TABS

PHONE = {"width": 360, "height": 2000}


async def test_no_page_is_wider_than_a_phone_and_the_next_step_is_in_view(tmp_path):
    async with open_office(tmp_path) as office, browsing(office) as page_of:
        roles = {"acme": ["technical_lead"]}
        office.people["root"] = await enrolled(office.front, "root", roles, administrator=True)
        audit = await office.engage()
        await audit.judge(6)
        await (await audit.at("root")).look()
        page = await page_of("root", viewport=PHONE, locale="pt")
        tabs = [f"/audits/{audit.id}/{tab}" for tab in TABS[1:]]
        for address in (*tabs, "/people", "/clients/acme", "/account", "/audits"):
            await page.goto(address)
            width = await page.evaluate("document.documentElement.scrollWidth")
            assert width == PHONE["width"], address
        await expect(page.locator("td a")).to_be_in_viewport(ratio=1)
