# `sgb-html sync` adds the chapters from the press.
format: 1
title: Hinter der Mauer, vor der Moderne. 1760 – 1859
doi: 10.21255/sgb-05-155353
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 5
year: 2024
publisher: Christoph Merian Verlag
catalog: band5/version/73
