# `sgb-html sync` adds the chapters from the press.
format: 1
title: Die beschleunigte Stadt. 1856 – 1914
doi: 10.21255/sgb-06-810743
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 6
year: 2024
publisher: Christoph Merian Verlag
catalog: band6/version/74
