"""Makes one chapter's edition and QA report from its PDF."""

from sgb.edition.making import Edition, build, make, read

__all__ = ["Edition", "build", "make", "read"]
