# `sgb-html sync` adds the chapters from the press.
format: 1
title: Stadt.Geschichte.Basel, Band 9
doi: 10.21255/sgb-09-486500
license: https://creativecommons.org/licenses/by-nc/4.0/
language: de
catalog: band9/version/77
