# `sgb-html sync` adds the chapters from the press.
format: 1
title: Auf dem langen Weg zur Stadt. 50 000 v. Chr. – 800 n. Chr.
doi: 10.21255/sgb-01-406352
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 1
year: 2024
publisher: Christoph Merian Verlag
catalog: band1/version/69
