// A booklet of sheets, or a bound book if it has `chapters`. Lengths are in millimetres.
// A sheet has `rules`, and `boards` in so many `columns` and `rows`.
// A board has a `heading`, a `remark`, `conditions`, an `svg`, its `width` and `height`, and its `most` width.
// A chapter has a `name`, `rules`, an `example` of two boards or none, its first `steps`, and `sections` of sheets.
#let book = json(bytes(sys.inputs.data))
#let (width, height, inside, outside, top, bottom) = book.page
#let is-bound = book.chapters.len() > 0

#let title = text(dir: if book.is_from_right { rtl } else { ltr }, book.title)

#set document(title: book.title, author: if book.author == "" { () } else { book.author })
#set text(font: "Libertinus Serif", size: 10.5pt)
#set par(spacing: 0.7em, leading: 0.5em)

// The title and the number have a cell each, so that a title written from the right moves nothing.
#let footer = context {
  let page = here().page()
  let cells = (box(title), counter(std.page).display())
  let is-left = is-bound and calc.even(page)
  let is-blank = query(<end>).zip(query(<start>)).any(((end, start)) => (
    end.location().page() < page and page < start.location().page()
  ))
  if not is-blank {
    text(9pt, grid(
      columns: if is-left { (auto, 1fr) } else { (1fr, auto) },
      column-gutter: 4mm,
      align: (left, right),
      ..if is-left { cells.rev() } else { cells },
    ))
  }
}
#set page(
  width: width * 1mm,
  height: height * 1mm,
  margin: (inside: inside * 1mm, outside: outside * 1mm, top: top * 1mm, bottom: bottom * 1mm),
  footer: footer,
)
#show heading.where(level: 1): it => block(below: 0.8em, text(22pt, it.body))
#show heading.where(level: 2): it => block(below: 0.6em, text(14pt, it.body))

#let board(it) = grid(
  rows: (auto, 1fr),
  row-gutter: 1mm,
  {
    text(if it.is_small { 9pt } else { 12pt }, strong(it.heading))
    for words in (emph(it.remark), it.conditions).filter(x => x != emph("")) { h(0.7em) + words }
  },
  layout(room => {
    let across = calc.min(room.width, room.height / it.height * it.width, it.most * 1mm)
    align(center, image(bytes(it.svg), width: across, alt: it.heading))
  }),
)

#let boards(it, height: 1fr) = block(height: height, above: 5mm, grid(
  columns: (1fr,) * it.columns,
  rows: (1fr,) * it.rows,
  gutter: 6mm,
  ..it.boards.map(board),
))

#let sheets(list, above) = for (number, sheet) in list.enumerate() {
  pagebreak(weak: true)
  if number == 0 { above }
  for (name, rules) in sheet.rules { par[#strong(name + ".") #rules] }
  if sheet.rules.len() > 0 { line(length: 100%, stroke: 0.5pt) }
  boards(sheet)
}

#let on-the-right() = if is-bound [#metadata(none) <end>#pagebreak(to: "odd")#metadata(none) <start>]

#if is-bound {
  page(footer: none, align(center, {
    v(1fr)
    text(28pt, strong(box(title)))
    v(8mm)
    text(14pt, book.summary)
    v(1fr)
    text(16pt, book.author)
    v(1fr)
  }))
  page(footer: none)[]
  outline(title: "Contents", indent: 1.5em)
} else {
  sheets(book.sheets, if book.title != "" { heading(box(title)) })
}

#for chapter in book.chapters {
  on-the-right()
  heading(chapter.name)
  for words in chapter.rules { par(words) }
  if chapter.example != none { boards(chapter.example, height: (width - inside - outside) / 2 * 1mm + 8mm) }
  if chapter.steps.len() > 0 { par(strong[How the example starts.] + " " + book.names) }
  enum(..chapter.steps)
  for (name, list) in chapter.sections { sheets(list, heading(level: 2, name)) }
}

#if book.answers.len() > 0 {
  on-the-right()
  sheets(book.answers, heading[Answers])
}
