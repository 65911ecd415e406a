# `sgb-html sync` adds the chapters from the press.
format: 1
title: Auf dem Weg ins Jetzt. Seit 1960
doi: 10.21255/sgb-08-796384
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 8
year: 2025
publisher: Christoph Merian Verlag
catalog: band8/version/76
