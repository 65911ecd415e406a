# snakemake --profile profiles/slurm
# Needs the extra 'slurm', and a file system that the nodes share. profiles/default applies as well.
executor: slurm
jobs: 100
latency-wait: 30
default-resources:
  # A chapter needs less than 300 MB, and a PDF of 3,000 pages less than 1 GB.
  mem_mb: 1200
  runtime: 10
  # slurm_partition: short
  # slurm_account: press
