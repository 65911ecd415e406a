# `sgb-html sync` adds the chapters from the press.
format: 1
title: Stadt.Geschichte.Basel, Band 6
doi: 10.21255/sgb-06-810743
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
catalog: band6/version/74
