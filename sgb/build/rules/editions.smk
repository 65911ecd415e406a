# The rules. Their outputs are receipts: sgb/build/workflow.py says why, and does the work.


include: "common.smk"


localrules:
    fetch,
    link,
    index,
    pdfs,


rule convert:
    """Read one chapter's PDF into a draft."""
    input:
        fetched=lambda wildcards: build.downloads([wildcards.chapter]),
    output:
        receipt=RECEIPT,
    log:
        ".cache/logs/convert/{chapter}.log",
    priority: lambda wildcards: build.weight(wildcards.chapter)
    message:
        "Converting {wildcards.chapter}"
    run:
        logged(log, build.convert, wildcards.chapter)


rule link:
    """Link a volume's drafts to each other, and write output/<volume>/<stem>.html and <stem>.qa.json."""
    input:
        drafts=ancient(lambda wildcards: build.drafts(wildcards.volume)),
    output:
        receipt=VOLUME_RECEIPT,
    log:
        ".cache/logs/link/{volume}.log",
    message:
        "Writing the editions of {wildcards.volume}"
    run:
        logged(log, build.steps.link, wildcards.volume)


rule fetch:
    """Download a PDF that is absent."""
    output:
        mark=touch(FETCHED),
    log:
        ".cache/logs/fetch/{pdf}.log",
    message:
        "Fetching {wildcards.pdf}"
    run:
        logged(log, build.fetch, wildcards.pdf)


rule index:
    """Write output/index.html, output/README.md and each volume's index."""
    input:
        receipts=ancient(build.receipts()),
    output:
        receipt=INDEX_RECEIPT,
    log:
        ".cache/logs/index.log",
    message:
        "Writing the indexes"
    run:
        logged(log, build.steps.index)


rule pdfs:
    """Download every PDF that is absent."""
    input:
        build.downloads(build.jobs),


rule:
    """Show each printed page beside its edition, in review/."""
    name:
        "review-pack"
    input:
        fetched=build.downloads(build.jobs),
    log:
        ".cache/logs/review-pack.log",
    localrule: True
    threads: workflow.cores or 1
    message:
        "Writing the review pack"
    run:
        logged(log, build.review_pack)


rule epub:
    """Make epub/<volume>.epub of each volume, after building what is stale."""
    input:
        EDITIONS,
    log:
        ".cache/logs/epub.log",
    localrule: True
    message:
        "Writing the EPUBs"
    run:
        logged(log, build.epub)


# `snakemake output/specimen/muster-01.html` builds that edition.
for target, its_receipts in build.named(sys.argv).items():

    rule:
        name:
            target
        input:
            its_receipts,


onsuccess:
    finish()


onerror:
    build.salvage()
    finish()
