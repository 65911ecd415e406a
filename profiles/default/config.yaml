# What a bare `snakemake` does.
cores: all
scheduler: greedy
# Jobs are threads that hand their chapter to shared workers. Otherwise each starts a Snakemake of its own.
force-use-threads: true
# One bad PDF does not hold up the others.
keep-going: true
# Receipts decide what is stale, so Snakemake need not keep records of its own.
rerun-triggers: mtime
rerun-incomplete: true
drop-metadata: true
# The rules take a lock that a killed build does not leave behind.
nolock: true
quiet: [host, reason]
