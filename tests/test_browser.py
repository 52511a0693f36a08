"""The course as a student meets it: real JupyterLab, in a window 1280 pixels wide."""

import re
import shutil

import pytest

pytest.importorskip("playwright", reason="the browser tests need Playwright: pip install -e .[dev]")
from playwright.sync_api import expect

from tools import lab as jupyter
from tools.catalogue import explorers_in
from tools.refresh import NOTEBOOKS

pytestmark = pytest.mark.skipif(
    not jupyter.CHROMIUM, reason="the browser tests need Chromium on PATH"
)
STILL = ".jp-OutputArea-child:has(+ * .fp-still) img"
TEXTS = ".widget-label, .widget-readout, .widget-html-content"
CUT_OFF = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
ERRORS = (
    '[data-mime-type="application/vnd.jupyter.stderr"], .jp-RenderedText[data-mime-type*=error]'
)
COUNT_VIEWS = """async () => {
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel
  const n = "sum(type(thing).__name__ == 'View' for thing in gc.get_objects())"
  const request = {code: "import gc; gc.collect()", user_expressions: {n}}
  return (await kernel.requestExecute(request).done).content.user_expressions.n.data["text/plain"]
}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for path in NOTEBOOKS:
        shutil.copy(path, folder)
    shutil.copy(NOTEBOOKS[0], folder / "saved.ipynb")
    with jupyter.jupyterlab(folder) as running:
        yield running


def assert_only_stills_show(page, how_many):
    expect(page.locator(STILL)).to_have_count(how_many)
    for still in page.locator(STILL).all():
        still.evaluate("image => image.scrollIntoView()")
        expect(still).to_be_visible()
    expect(page.get_by_text("model not found").filter(visible=True)).to_have_count(0)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_before_and_after_run_all(lab, path):
    page, explorers = lab.open(path.name), explorers_in(path)
    assert_only_stills_show(page, len(explorers))
    jupyter.run_all(page)

    expect(page.locator(".fp-live")).to_have_count(len(explorers))
    for box in page.locator(".fp-live").all():
        box.evaluate("box => box.scrollIntoView()")
        picture, size = box.locator(".fp-picture"), box.bounding_box()
        for control in box.locator(jupyter.CONTROLS).all():
            sources = "box => [...box.querySelectorAll('img')].map(image => image.src).join()"
            before, pixels = box.evaluate(sources), picture.screenshot()
            control.press(jupyter.next_key(control))
            page.wait_for_function(
                f"([box, old]) => ({sources})(box) != old", arg=[box.element_handle(), before]
            )
            jupyter.wait_until_idle(page)
            assert picture.screenshot() != pixels
        for key in ("End", "Home"):
            for handle in box.locator(".noUi-handle").all():
                handle.press(key)
                page.wait_for_timeout(80)
                jupyter.wait_until_idle(page)
                assert box.bounding_box()["height"] == size["height"], "the page jumped"
                assert box.locator(TEXTS).evaluate_all(CUT_OFF) == []
        assert size["width"] == 780 and len(picture.locator("img").first.get_attribute("alt")) > 40
    expect(page.locator(STILL).filter(visible=True)).to_have_count(0)
    expect(page.locator(f"{ERRORS}, mjx-merror")).to_have_count(0)
    expect(page.get_by_text("could not be updated")).to_have_count(0)
    for prose in page.locator(".jp-RenderedMarkdown").all():
        prose.evaluate("cell => cell.scrollIntoView()")
        expect(prose).not_to_contain_text(re.compile(r"\$|\\[a-z]{2}"))
    page.close()


def test_a_stills_numbers_can_be_read_in_the_dark_theme(lab):
    page = lab.open(NOTEBOOKS[2].name, color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(page.locator(".jp-OutputArea td").first).to_have_css("color", "rgb(0, 0, 0)")
    page.close()


def test_running_twice_then_saving_and_reopening(lab):
    page = lab.open("saved.ipynb")
    for _ in range(2):
        jupyter.run_all(page)
    assert page.evaluate(COUNT_VIEWS) == "1"
    page.locator(".noUi-handle").first.press("End")
    expect(page.locator(".fp-live")).not_to_contain_text("0.37")
    jupyter.command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()

    page = lab.open("saved.ipynb")
    expect(page.get_by_text("model not found")).to_have_count(1, timeout=20_000)
    assert_only_stills_show(page, 1)
    jupyter.run_all(page)
    expect(page.locator(".fp-live")).to_be_visible()
