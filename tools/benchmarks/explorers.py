"""Key press to new picture, for every control of every explorer, inside its real chapter.

Name explorers as arguments to time only those.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Locator

from tools.benchmarks import heading, row
from tools.catalogue import explorers_in
from tools.lab import CONTROLS, jupyterlab, next_key, run_all
from tools.refresh import NOTEBOOKS

PRESSES = 11  # after one more to warm up

# From the key's own timestamp to the end of the frame that holds the last part of the answer,
# with every new image decoded. The controls' own movement is not part of the answer.
WATCH = """(box, needsImage) => {
  window.answered = new Promise((resolve, reject) => {
    let pressed, shown, quiet, waiting = 0, sawImage = false
    addEventListener("keydown", event => pressed = event.timeStamp, {once: true, capture: true})
    const giveUp = setTimeout(() => reject("nothing changed"), 5000)
    const observer = new MutationObserver(async records => {
      records = records.filter(r => !r.target.closest(".widget-slider, .widget-dropdown, .widget-checkbox"))
      if (!records.length) return
      clearTimeout(quiet)
      waiting++
      const images = [...box.querySelectorAll("img")].filter(image => records.some(
        r => r.target == image || [...r.addedNodes].some(node => node.contains(image))))
      sawImage ||= images.length > 0
      await Promise.allSettled(images.map(image => image.decode()))
      await new Promise(requestAnimationFrame)
      await new Promise(done => setTimeout(done))
      shown = performance.now()
      if (--waiting == 0 && (sawImage || !needsImage)) quiet = setTimeout(() => {
        observer.disconnect()
        clearTimeout(giveUp)
        resolve(shown - pressed)
      }, 100)
    })
    observer.observe(box, {subtree: true, childList: true, attributeFilter: ["src"]})
  })
}"""


def milliseconds(box: Locator, place: int, needs_image: bool) -> float:
    control = box.locator(CONTROLS).nth(place)
    box.evaluate("box => box.scrollIntoView()")
    control.focus()
    box.page.wait_for_timeout(300)
    times = []
    for press in range(PRESSES + 1):
        key = next_key(control)
        box.evaluate(WATCH, needs_image)
        box.page.wait_for_timeout(press * 7 % 17)  # land at every point of a frame
        box.page.keyboard.press(key)
        times.append(box.page.evaluate("window.answered"))
    return median(times[1:])


def with_rivals(source: Path, folder: Path) -> None:
    notebook = nbformat.read(source, as_version=4)
    cells = [f"import sys; sys.path.append({str(Path.cwd())!r})"]
    cells += ["from tools.benchmarks import rivals\nfrom tools.catalogue import EXPLORERS\nrivals.floor()"]
    for name in explorers_in(source):
        cells += [f"rivals.under_interact(EXPLORERS[{name!r}](), {dpi})" for dpi in (100, 200)]
    notebook.cells += map(nbformat.v4.new_code_cell, cells)
    nbformat.write(notebook, folder / source.name)


def main(only: list[str]) -> None:
    heading("Explorer", "Control", "Floor", "Ours", "`interact`", "Ratio", "`interact`, as sharp", "Ratio")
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
                floor = milliseconds(page.locator(".floor"), 0, needs_image=False)
                for place, control in enumerate(make().controls):
                    ours, plain, sharp = (
                        milliseconds(page.locator(kind).nth(index), place, needs_image=True)
                        for kind in (".fp-live", ".interact-100", ".interact-200")
                    )
                    figures = f"{plain:.0f}", f"{plain / ours:.1f}", f"{sharp:.0f}", f"{sharp / ours:.1f}"
                    row(name, control, f"{floor:.0f}", f"{ours:.0f}", *figures)
            page.close()


if __name__ == "__main__":
    main(sys.argv[1:])
