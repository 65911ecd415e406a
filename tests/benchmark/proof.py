"""Times `sgb-html proof` in Chromium, against a `snakemake` that has nothing to do."""

import shutil
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import sync_playwright

from sgb import catalog
from sgb.scaffold.start import start_repository
from tests.browser.proofing import Editor, proof
from tests.build.running import ROOT, run

# From Enter until the frame that shows the new words has been drawn.
SAVE = """(words) => new Promise((done) => {
  const began = performance.now();
  const pane = document.querySelector("#edition");
  new MutationObserver(() => {
    if ([...pane.querySelectorAll(".edition")].some((text) => text.textContent.includes(words))) {
      requestAnimationFrame(() => setTimeout(() => done((performance.now() - began) / 1000)));
    }
  }).observe(pane, {childList: true, subtree: true});
  document.querySelector("#typing").requestSubmit();
})"""


def seconds(call, *arguments, **options):
    began = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - began


def length(source):
    pages = source.chapter.pdf_pages
    return pages.last - pages.first + 1 if pages else source.pdf.stat().st_size


def measure(book, folder, page, repeat):
    start_repository(folder, ROOT.as_uri())
    if book.is_dir():
        shutil.copytree(book, folder / "volumes" / book.name)
    else:
        run("sgb-html", "init", book, cwd=folder)
    run("snakemake", cwd=folder)
    [volume] = catalog.load(folder / "volumes")
    stem, editor, pairs = max(volume.sources, key=length).chapter.stem, Editor(page), []
    with proof(folder) as address:
        first = seconds(editor.open, f"{address}volumes/{volume.name}/{stem}/")
        labels = page.locator("#page option").all_inner_texts()
        for turn, label in enumerate(labels[len(labels) // 3 :]):
            editor.turn_to(label)
            lines = editor.sheet(label).locator(".edition :is(p, li) > [data-line]")
            if len(pairs) == repeat:
                break
            if lines.count() < 4:
                continue
            lines.nth(3).click()
            editor.press("Enter")
            editor.field.fill(f"{editor.field.input_value()} new{turn}")
            saved = page.evaluate(SAVE, f"new{turn}")
            # The start page waits for `output/`.
            built = seconds(page.request.get, address)
            pairs.append((saved, built, seconds(run, "snakemake", cwd=folder)))
    saved, built, idle = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(ours / theirs for ours, _, theirs in pairs)
    figures = " | ".join(f"{figure:.2f}" for figure in (first, saved, built, idle, ratio))
    return f"| {book.name} | {len(labels)} | {figures} |"


@click.command(help=f"{__doc__} A BOOK is a PDF or a folder of chapters. Its longest chapter is corrected.")
@click.argument("books", metavar="BOOK...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--repeat", type=click.IntRange(1), default=5, show_default=True, help="The median counts.")
def main(books, repeat):
    click.echo("| Book | Chapter's pages | Opening s | Correction s | Then output/ s | snakemake s | Ratio |")
    click.echo("|---|--:|--:|--:|--:|--:|--:|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for book in books:
            with TemporaryDirectory() as folder:
                click.echo(measure(Path(book).resolve(), Path(folder), browser.new_page(), repeat))


main()
