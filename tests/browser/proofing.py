"""Runs `sgb-html proof`, and works on its page as an editor does."""

import re
from contextlib import contextmanager

from tests.build.running import start

SCREEN = {"width": 1280, "height": 720}
IN_SIGHT = """(element) => {
  const own = element.getBoundingClientRect();
  const pane = element.closest("#print, #edition").getBoundingClientRect();
  return own.bottom > pane.top && own.top < pane.bottom && own.right > pane.left && own.left < pane.right;
}"""
SELECT = """(span, words) => {
  const range = new Range();
  const start = span.textContent.indexOf(words);
  range.setStart(span.firstChild, start);
  range.setEnd(span.firstChild, start + words.length);
  const boxes = [...range.getClientRects()];
  const [first, last] = [boxes[0], boxes.at(-1)];
  return [[first.left + 1, first.top + 8], [last.right - 1, last.top + 8]];
}"""


@contextmanager
def proof(repository, port=0):
    """Yields the address. At the end it stops the command, which must have had nothing to complain of."""
    with start("sgb-html", "proof", "--port", str(port), "--no-browser", cwd=repository) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            said = process.communicate()[0]
    assert (process.returncode, said) == (0, "")


def in_sight(locator):
    return locator.evaluate(IN_SIGHT)


class Editor:
    def __init__(self, page):
        self.page = page
        self.field = page.get_by_label("The text of the chosen lines")
        page.set_viewport_size(SCREEN)

    def wait(self):
        """Returns what the page says, once it has had all its answers."""
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        self.page.wait_for_selector("body:not([aria-busy=true])")
        return self.page.inner_text("#said")

    def open(self, address):
        self.page.goto(address)
        self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            said = self.wait()
        return said

    def turn_to(self, label):
        self.page.locator("#page").select_option(self.sheet(label).get_attribute("data-sheet"))
        self.wait()

    def sheet(self, label):
        return self.page.locator(f".sheet[data-label='{label}']")

    def span(self, text):
        return self.page.locator("#edition [data-line]", has_text=re.compile(re.escape(text))).first

    def click(self, text):
        self.span(text).click()
        self.wait()

    def select(self, words):
        self.click(words)
        first, last = self.span(words).evaluate(SELECT, words)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*last, steps=2)
        self.page.mouse.up()

    def retype(self, old, new):
        self.click(old)
        self.press("Enter")
        self.field.fill(self.field.input_value().replace(old, new))
        return self.press("Enter")

    def give_role(self, text, role):
        self.click(text)
        self.press("b", "r")
        self.page.locator("#role select").select_option(role)
        return self.press("Enter")

    def step_to(self, text):
        """With the arrow key alone."""
        for _ in range(60):
            self.press("ArrowDown")
            if text in self.page.inner_text("#why q"):
                return
        raise AssertionError(f"the arrow key did not reach '{text}'")

    def tab_to(self, locator):
        for _ in range(40):
            if locator.evaluate("(element) => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab did not reach {locator}")
