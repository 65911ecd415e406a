# `sgb-html sync` adds the chapters from the press.
format: 1
title: Aufbrüche, Krisen, Transformationen. 1510 – 1790
doi: 10.21255/sgb-04-283636
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 4
year: 2024
publisher: Christoph Merian Verlag
catalog: band4/version/72
