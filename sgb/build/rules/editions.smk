# The rules. Their outputs are receipts: sgb/build/workflow.py says why, and does the work.


include: "common.smk"


localrules:
    fetch,
    index,
    pdfs,


rule convert:
    """Turn one chapter into output/<volume>/<stem>.html and <stem>.qa.json."""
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
        logged(log, build.index)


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
    finish()
