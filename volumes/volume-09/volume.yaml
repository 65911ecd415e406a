# `sgb-html sync` adds the chapters from the press.
format: 1
title: Stadträume. Offen und begrenzt, gestaltet und umkämpft
doi: 10.21255/sgb-09-486500
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 9
year: 2025
publisher: Christoph Merian Verlag
catalog: band9/version/77
