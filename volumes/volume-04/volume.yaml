# `sgb-html sync` adds the chapters from the press.
format: 1
title: Stadt.Geschichte.Basel, Band 4
doi: 10.21255/sgb-04-283636
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
catalog: band4/version/72
