import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import serving
from ui.navigation import COURSE, SECTIONS
from ui.text import words_for

PAGES = [name for section in SECTIONS.values() for name in section]


def path_of(name):
    return "/" if name == "lab" else f"/{name.replace('_', '-')}"


def serious_faults(page):
    ours = {"include": ["[data-testid=stMain]"]}
    found = Axe().run(page, context=ours).response["violations"]
    return [
        (fault["id"], node["html"][:150], node["failureSummary"][-200:])
        for fault in found
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


def test_a_cold_deep_link_keeps_its_page_and_language(visit):
    with serving() as fresh:
        page = visit(f"{fresh.url}/harmonic?lang=ko")
        expect(page.get_by_role("link", name="실험실")).to_be_visible()
        expect(page.get_by_text(words_for("ko")("lesson.keep"))).to_be_visible()


@pytest.mark.parametrize("name", PAGES)
def test_english_light_on_a_laptop(visit, name):
    page = visit(path_of(name))
    assert page.locator("[data-testid=stException], .katex-error").count() == 0
    assert serious_faults(page) == []
    # Every control can be reached and moved by keyboard, and something follows it.
    for handle in page.locator("[data-handle]:visible").all():
        stage = handle.locator("xpath=ancestor::*[@class='tl-scene']")
        handle.press("Home")
        before = stage.text_content()
        handle.press("End")
        assert stage.text_content() != before
    if name in COURSE:
        assert page.locator("[data-handle]").count()


@pytest.mark.parametrize("name", PAGES)
def test_korean_dark_on_a_phone(visit, name):
    page = visit(f"{path_of(name)}?lang=ko", 390, 844, color_scheme="dark", has_touch=True)
    main = page.get_by_test_id("stMain")
    assert main.evaluate("(e) => e.scrollWidth - e.clientWidth") == 0
    assert "**" not in main.inner_text()
    assert serious_faults(page) == []


@pytest.mark.parametrize("problem", [1, 3, 10])
def test_a_practice_table_fits_a_phone_and_a_projector(visit, problem):
    table = visit(f"/practice?problem={problem}", 390, 844).get_by_role("table").bounding_box()
    assert table["x"] + table["width"] <= 390
    main = visit(f"/practice?problem={problem}", 1280, 720).get_by_test_id("stMain")
    assert main.evaluate("(e) => e.scrollHeight - e.clientHeight") == 0
