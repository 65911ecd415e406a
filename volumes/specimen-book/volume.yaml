# An invented whole book, in a design that no profile knows. `typeset.py` makes its PDF from `text.txt`.
# Apart from `specimen`, all of this is as `sgb-html init` proposes it.
format: 1
specimen: true
title: 'The Mill Race: Water and Work in an Invented Valley'
editors:
- Editor Gamma
publisher: Specimen Press
year: '2026'
doi: 10.5555/mill
license: https://creativecommons.org/licenses/by/4.0/
language: en
isbn: 978-3-16-148410-0
chapters:
- name: 01-front-matter
  title: 'The Mill Race: Water and Work in an Invented Valley'
  kind: front-matter
  pdf: mill-race.pdf
  pdf_pages: 1-4
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 02-contents
  title: Contents
  kind: contents
  pdf: mill-race.pdf
  pdf_pages: 5-5
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 03-abbreviations
  title: Abbreviations
  kind: front-matter
  pdf: mill-race.pdf
  pdf_pages: 6-6
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 04-preface
  title: Preface
  kind: preface
  pdf: mill-race.pdf
  pdf_pages: 7-7
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 05-the-water
  title: The Water
  kind: part
  pdf: mill-race.pdf
  pdf_pages: 8-9
  pages: 1-2
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 06-the-weir-and-the-race
  title: The Weir and the Race
  kind: chapter
  authors:
  - Contributor Alpha
  pdf: mill-race.pdf
  pdf_pages: 10-12
  pages: 3-5
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 07-the-toll
  title: The Toll
  kind: chapter
  authors:
  - Contributor Beta
  pdf: mill-race.pdf
  pdf_pages: 13-14
  pages: 6-7
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 08-the-last-wheel
  title: The Last Wheel
  kind: chapter
  authors:
  - Contributor Alpha
  pdf: mill-race.pdf
  pdf_pages: 15-15
  pages: 8-8
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 09-notes
  title: Notes
  kind: notes
  pdf: mill-race.pdf
  pdf_pages: 16-16
  pages: 9-9
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 10-bibliography
  title: Bibliography
  kind: bibliography
  pdf: mill-race.pdf
  pdf_pages: 17-17
  pages: 10-10
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
- name: 11-index
  title: Index
  kind: index
  pdf: mill-race.pdf
  pdf_pages: 18-18
  pages: 11-11
  sha256: f45ecb8406ae464ab148dd2e87d6bbc431f092ce381d6e20fb146db1a4d50b97
