"""Key press to new picture, for every control of every explorer, inside its real chapter.

Name explorers as arguments to time only those.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Locator, Page

from tools.benchmarks import heading, row
from tools.catalogue import explorers_in
from tools.lab import CONTROLS, jupyterlab, next_key, run_all, wait_until_idle
from tools.refresh import NOTEBOOKS

ROUNDS, PRESSES = 4, 5  # each round has one more press, to warm up

# From the key's own timestamp until the last new image or text is on screen, as Chromium's
# Element Timing reports it. The controls' own movement is not part of the answer.
WATCH = """(box, needsImage) => {
  window.answered = new Promise(resolve => {
    let pressed, shown = 0, quiet, sawImage = false
    addEventListener("keydown", event => pressed = event.timeStamp, {once: true, capture: true})
    const giveUp = setTimeout(stop, 3000, null)  // some settings give the very same picture
    function stop(time) {
      tagger.disconnect()
      painted.disconnect()
      clearTimeout(giveUp)
      resolve(time)
    }
    const tagger = new MutationObserver(() => {
      for (const part of box.querySelectorAll("img, .widget-html-content *, .jp-RenderedHTML *"))
        if (!part.hasAttribute("elementtiming")) part.setAttribute("elementtiming", "answer")
    })
    const painted = new PerformanceObserver(list => {
      for (const entry of list.getEntries().filter(entry => entry.renderTime > pressed)) {
        shown = Math.max(shown, entry.renderTime)
        sawImage ||= entry.name == "image-paint"
      }
      clearTimeout(quiet)
      if (needsImage ? sawImage : shown) quiet = setTimeout(stop, 100, shown - pressed)
    })
    tagger.observe(box, {subtree: true, childList: true, attributeFilter: ["src"]})
    painted.observe({type: "element"})
  })
}"""


def presses(box: Locator, place: int, needs_image: bool = True) -> list[float]:
    control = box.locator(CONTROLS).nth(place)
    box.evaluate("box => box.scrollIntoView()")
    control.focus()
    box.page.wait_for_timeout(250)
    times = []
    for press in range(PRESSES + 1):
        wait_until_idle(box.page)  # interact keeps the kernel busy after its picture is up
        key = next_key(control)
        box.evaluate(WATCH, needs_image)
        box.page.wait_for_timeout(press * 7 % 17)  # land at every point of a frame
        box.page.keyboard.press(key)
        times.append(box.page.evaluate("window.answered"))
    return [time for time in times[1:] if time is not None]


def medians(page: Page, index: int, place: int) -> list[float]:
    """The floor, ours and interact. They take turns, so that a slow spell hits them all alike."""
    floor, ours, theirs = [], [], []
    for _ in range(ROUNDS):
        floor += presses(page.locator(".floor"), 0, needs_image=False)
        ours += presses(page.locator(".fp-live").nth(index), place)
        theirs += presses(page.locator(".interact").nth(index), place)
    return [median(floor), median(ours), median(theirs)]


def with_rivals(source: Path, folder: Path) -> None:
    notebook = nbformat.read(source, as_version=4)
    cells = [f"import sys; sys.path.append({str(Path.cwd())!r})"]
    cells += [
        "from tools.benchmarks import rivals\nfrom tools.catalogue import EXPLORERS\nrivals.floor()"
    ]
    cells += [f"rivals.under_interact(EXPLORERS[{name!r}]())" for name in explorers_in(source)]
    notebook.cells += map(nbformat.v4.new_code_cell, cells)
    nbformat.write(notebook, folder / source.name)


def main(only: list[str]) -> None:
    heading("Explorer", "Control", "Floor", "Ours", "`interact`", "Times as fast", "Target met")
    with TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
        for source in NOTEBOOKS:
            if only and not set(only) & set(explorers_in(source)):
                continue
            with_rivals(source, Path(folder))
            page = lab.open(source.name)
            run_all(page)
            page.wait_for_timeout(2000)
            for index, (name, make) in enumerate(explorers_in(source).items()):
                if only and name not in only:
                    continue
                for place, control in enumerate(make().controls):
                    floor, ours, theirs = medians(page, index, place)
                    met = "yes" if theirs >= 3 * ours or ours <= floor + 15 else "**no**"
                    times = (f"{time:.0f}" for time in (floor, ours, theirs))
                    row(name, control, *times, f"{theirs / ours:.1f}", met)
            page.close()


if __name__ == "__main__":
    main(sys.argv[1:])
