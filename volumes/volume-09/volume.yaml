# `sgb-html sync` adds the title and the chapters from the press.
format: 1
doi: 10.21255/sgb-09-486500
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
catalog: band9/version/77
