// A booklet. Each of `pages` has the `rules` of its genres and its `boards`; `answers` are boards too.
// A board has a `heading`, a `remark` and `conditions`, and an `svg` with its `width` and `height`.
#let book = json(bytes(sys.inputs.data))
#let largest = 1.15pt // for one unit of an SVG, so that a cell is at most 14 mm wide

#set document(title: book.title)
#set text(font: "Libertinus Serif", size: 10.5pt)
#set par(spacing: 0.7em, leading: 0.5em)
#set page(
  paper: book.paper,
  margin: (x: 16mm, top: 16mm, bottom: 19mm),
  footer: context text(9pt)[#book.title #h(1fr) #counter(page).display()],
)
#show heading: it => block(below: 0.8em, text(22pt, it.body))

#let board(it) = grid(
  rows: (auto, 1fr),
  row-gutter: 1mm,
  {
    text(12pt, strong(it.heading))
    for words in (emph(it.remark), it.conditions).filter(x => x != emph("")) { h(0.7em) + words }
  },
  layout(room => {
    let scale = calc.min(room.width / it.width, room.height / it.height, largest)
    image(bytes(it.svg), width: it.width * scale, alt: it.heading)
  }),
)

#let sheet(top, boards, per-page) = {
  let across = if per-page <= 2 { 1 } else if per-page <= 8 { 2 } else { 3 }
  pagebreak(weak: true)
  top
  block(height: 1fr, above: 6mm, grid(
    columns: (1fr,) * across,
    rows: (1fr,) * calc.ceil(per-page / across),
    gutter: 6mm,
    ..boards.map(board),
  ))
}

#for (number, page) in book.pages.enumerate() {
  let top = {
    if number == 0 and book.title != "" { heading(book.title) }
    for (name, rules) in page.rules { par[#strong(name + ".") #rules] }
    line(length: 100%, stroke: 0.5pt)
  }
  sheet(top, page.boards, book.per_page)
}

#for (number, boards) in book.answers.chunks(book.answers_per_page).enumerate() {
  sheet(if number == 0 { heading[Answers] }, boards, book.answers_per_page)
}
