# `sgb-html sync` adds the chapters from the press.
format: 1
title: Eine Bischofsstadt zwischen Oberrhein und Jura. 800 – 1273
doi: 10.21255/sgb-02-404936
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 2
year: 2024
publisher: Christoph Merian Verlag
catalog: band2/version/70
