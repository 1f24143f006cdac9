import os

import pytest
from playwright.async_api import async_playwright

from support.phone import AXE, CHROMIUM, Phone, launch, link_to


@pytest.fixture
async def browser():
    if os.environ.get("PARLOUR_NEEDS_BROWSER") and not (CHROMIUM and AXE.exists()):
        pytest.fail("Chromium or axe is missing")
    if not CHROMIUM:
        pytest.skip("the browser client's tests need Chromium or Chrome")
    async with async_playwright() as playwright:
        yield (browser := await launch(playwright))
        await browser.close()


@pytest.fixture
async def phone(browser):
    """A phone of its own, signed in if given a name. A fault in its page fails the test."""
    phones = []

    async def start(url=None, name=None, room=None, **how):
        phones.append(phone := await Phone.open(browser, **how))
        if name:
            await phone.come_in(link_to(url) + (f"/#{room}" if room else ""), name)
        return phone

    yield start
    faults = [fault for phone in phones for fault in phone.faults]
    assert not faults, "\n".join(faults)
