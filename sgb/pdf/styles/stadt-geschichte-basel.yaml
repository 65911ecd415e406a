# The type system of Stadt.Geschichte.Basel. The first style that matches a line gives it its role.
# PDFs cut font names at 24 characters, so "Regular*" also covers the italic, "RegularI".
format: 1
name: Stadt.Geschichte.Basel
illustrations: drop
other_fonts: drop
front_matter: by-type
bold: false
marker_font: Practice-Bold
styles:
  - {role: title, font: EuclidCircularB-Semibold*, size: 18+}
  - {role: heading, font: EuclidCircularB-Semibold*, size: 14}
  - {role: subheading, font: EuclidCircularB-Semibold*, size: 9.5}
  - {role: author, font: EuclidCircularB-Regular*, size: 14}
  - {role: lead, font: EuclidCircularB-Regular*, size: 12-12.5}
  - {role: pull-quote, font: Practice-Extrabold*, size: 11}
  - {role: body, font: Practice-*, size: 10.4}
  - {role: sidebar-title, font: EuclidCircularB-Semibold*, size: 8.5}
  - {role: sidebar, font: EuclidCircularB-*, size: 8.5}
  - {role: figure-anchor, font: EuclidCircularB-Semibold*, size: 7}
  - {role: caption, font: EuclidCircularB-*, size: 7-7.5}
  - {role: note, font: EuclidCircularB-*, size: 6.5}
  - {role: note, font: Practice-Bold, size: 5.5}
appendix:
  - {role: heading, font: EuclidCircularB-Semibold*, size: 9.5}
  - {role: subheading, font: EuclidCircularB-Semibold*, size: 6.5}
  - {role: body, font: EuclidCircularB-Regular*, size: 9}
  - {role: body, font: EuclidCircularB-Regular*, size: 7.5}
  - {role: entry, font: EuclidCircularB-*, size: 6-6.5}
