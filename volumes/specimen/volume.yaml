# An invented volume that shows every role. `typeset.py` makes its PDFs from `text/`.
# 10.5555 is the DOI prefix for examples.
format: 1
specimen: true
title: Musterband. Eine Stadt am Fluss
doi: 10.5555/muster
license: https://creativecommons.org/publicdomain/zero/1.0/
language: de
publisher: Redaktion Musterband
place: Musterstadt
year: 2026
chapters:
  - pdf: muster-00.pdf
    title: "Einleitung: Eine Stadt als Muster"
    authors: [Redaktion Musterband]
    doi: 10.5555/muster.00
    sha256: 5036cd3195ec9bbeaf6cb35bf435227339d40c1c6960ca04e0368086387b7640
    pages: 7-9
  - pdf: muster-01.pdf
    title: Furt, Fähre und Brücke
    authors: [Redaktion Musterband, Arbeitsgruppe Fluss]
    doi: 10.5555/muster.01
    sha256: ed10dd3793b43ef46cf1c462f6ae791fce6c7e060fa71c1dac77031373f81a79
    pages: 10-17
  - pdf: muster-02.pdf
    title: Der Markt und seine Ordnung
    authors: [Redaktion Musterband]
    doi: 10.5555/muster.02
    sha256: 37250e9c0bfaf201c8845766520b8cf810a8cb15a6bc200048ac7d7a66fb8293
    pages: 18-23
  - pdf: muster-03.pdf
    title: Anhang
    doi: 10.5555/muster.03
    sha256: 048cf2a3dc517af8796a4cf7c9857ab87d6a14593cca0554c8e6a4017c318f2c
    pages: 24-29
