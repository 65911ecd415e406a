# `snakemake` builds what is stale in output/. The rules ship inside the package sgb.
from sgb.build.workflow import RULES


include: RULES


rule all:
    """Build every stale edition, and the indexes."""
    input:
        EDITIONS,
    message:
        "Done"
