# `sgb-html sync` adds the chapters from the press.
format: 1
title: Stadt in Verhandlung. 1250 – 1530
doi: 10.21255/sgb-03-345800
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
series: Stadt.Geschichte.Basel
number: 3
year: 2024
publisher: Christoph Merian Verlag
catalog: band3/version/71
