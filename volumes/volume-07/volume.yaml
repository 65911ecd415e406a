# `sgb-html sync` adds the chapters from the press.
format: 1
title: Stadt an der Grenze in einer Zeit der Gefährdung. 1912 – 1966
doi: 10.21255/sgb-07-663402
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 7
year: 2024
publisher: Christoph Merian Verlag
catalog: band7/version/75
