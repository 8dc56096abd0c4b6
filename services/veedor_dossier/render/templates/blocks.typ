// Every text arrives as a JSON string and is never evaluated, so it stays text.
#let doc = json(bytes(sys.inputs.document))
#let labels = doc.labels

#let (ink, navy, muted) = (rgb("1b2430"), rgb("16324f"), rgb("566170"))
#let (rule, faint, wash) = (rgb("d5dae0"), rgb("9aa3ae"), rgb("f3f5f7"))
#let tones = (
  healthy: rgb("1d6b48"), attention: rgb("935700"), critical: rgb("a8231d"),
  incomplete: muted, neutral: navy,
)
#let mono = text.with(font: ("DejaVu Sans Mono", "Inter"), size: 7.3pt)
#let small = text.with(size: 7.2pt, fill: muted, weight: 400)
#let bold = text.with(weight: 600)

// A line may break between any two boxes, so a long run wraps with no character added to it.
#let long-run = regex("[^ ]{22,}")
#let wrap(it) = if it.len() < 22 or not it.contains(long-run) { it } else {
  let from = 0
  for run in it.matches(long-run) {
    it.slice(from, run.start)
    run.text.matches(regex("‹U\+\w+›|[^‹_,:./-]{1,15}([_,:./-]|$)|[^‹_,:./-]{1,6}|.")).map(m => box(m.text)).join()
    from = run.end
  }
  it.slice(from)
}

#let styled(it, style) = {
  if style == "code" { mono(if it.len() == 64 { it } else { wrap(it) }) }
  else if style == "strong" { bold(wrap(it)) }
  else if style == "muted" { text(fill: muted, wrap(it)) }
  else { wrap(it) }
}
#let noted(body, note) = if note == "" { body } else {
  if body != "" { body; linebreak() }
  small(wrap(note))
}

#let shape(tone) = {
  let fill = tones.at(tone)
  if tone == "attention" { polygon(fill: fill, (3pt, 0pt), (6pt, 6pt), (0pt, 6pt)) }
  else if tone == "critical" { square(size: 6pt, fill: fill) }
  else if tone == "neutral" { polygon(fill: fill, (3pt, 0pt), (6pt, 3pt), (3pt, 6pt), (0pt, 3pt)) }
  else if tone == "incomplete" { circle(radius: 3pt, fill: white, stroke: 0.9pt + fill) }
  else { circle(radius: 3pt, fill: fill) }
}
#let badge(it) = if it.tone == "neutral" { bold(fill: muted, it.text) } else {
  box(height: 0.73em, align(horizon, shape(it.tone)))
  h(4pt)
  bold(fill: tones.at(it.tone), it.text)
}

#let axis(ticks) = pad(x: 8pt, block(width: 100%, height: 6pt, for tick in ticks {
  let figure = if tick.threshold { bold(fill: ink, tick.label) } else { tick.label }
  place(left + bottom, dx: tick.at * 1% - 15pt, box(width: 30pt, align(center, figure)))
}))
#let titled-axis(column) = {
  if column.titled { block(width: 100%, below: 3pt, align(center, column.title)) }
  axis(column.axis)
}
#let plot(it, ticks) = pad(x: 8pt, block(width: 100%, height: 8pt, {
  let upright(at, reach, stroke) = place(top + left, dx: at * 1%, dy: 4pt - reach, line(angle: 90deg, length: 2 * reach, stroke: stroke))
  let across(low, high, stroke) = place(top + left, dx: low * 1%, dy: 4pt, line(length: (high - low) * 1%, stroke: stroke))
  across(0, 100, 0.5pt + rule)
  for tick in ticks {
    if tick.threshold { upright(tick.at, 8pt, (thickness: 0.5pt, paint: muted, dash: (1.2pt, 1.2pt))) }
    else { upright(tick.at, 8pt, 0.5pt + rule) }
  }
  if it.high > it.low {
    let stroke = 0.9pt + tones.at(it.tone)
    across(it.low, it.high, stroke)
    for end in (it.low, it.high) { upright(end, 4pt, stroke) }
  }
  place(top + left, dx: it.at * 1% - 3pt, dy: 1pt, scale(80%, shape(it.tone)))
}))
#let absent(why) = pad(x: 8pt, block(
  width: 100%, inset: (y: 1.4pt), outset: (y: 1pt), stroke: (thickness: 0.4pt, paint: faint, dash: "dashed"),
  align(center, small(size: 6.8pt, why)),
))

#let cell(it, column) = {
  if it.plot != none { plot(it.plot, column.axis) }
  else if column.axis != () { absent(it.text) }
  else { noted(if it.badge != none { badge(it.badge) } else { styled(it.text, it.style) }, it.note) }
}
#let tabulate(it) = {
  let chart = it.columns.any(column => column.axis != ())
  let last = it.columns.len() - 1
  set text(size: if chart { 8pt } else { 7.5pt })
  set par(leading: 0.5em)
  table(
    columns: it.columns.map(column => column.width * 1%),
    align: (x, y) => (if it.columns.at(x).numeric { right } else { left }) + (if y == 0 { bottom } else if chart { horizon } else { top }),
    inset: (x, y) => (
      y: if chart { 4.2pt } else { 3.4pt },
      left: if x == 0 { 0pt } else if it.columns.at(x - 1).numeric and not it.columns.at(x).numeric { 10pt } else { 3pt },
      right: if x == last { 0pt } else { 3pt },
    ),
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + muted } else { 0.4pt + rule }),
    table.header(..it.columns.map(column => small(size: 6.8pt, if column.axis == () { column.title } else { titled-axis(column) }))),
    ..it.rows.map(row => if row.role == "group" {
      let title = row.cells.first()
      table.header(level: 2, table.cell(colspan: last + 1, inset: (top: 9pt), {
        bold(fill: navy, wrap(title.text)); h(5pt); small(wrap(title.note))
      }))
    } else if row.role == "detail" {
      row.cells.map(each => small(size: 6.8pt, wrap(each.text)))
    } else {
      // A row stays on one page, unless it is so long that it might not fit on any.
      let breakable = row.cells.map(each => each.text.len() + each.note.len()).sum() > 700
      row.cells.zip(it.columns).map(((each, column)) => table.cell(breakable: breakable, cell(each, column)))
    }).flatten(),
  )
}

#let facts(items, first: 31%, stroke: 0.4pt + rule, gap: 4pt) = {
  set par(leading: 0.5em)
  table(
    columns: (first, 1fr), stroke: (x, y) => (bottom: stroke), inset: (x, y) => (y: gap, left: 0pt, right: 8pt * (1 - x)),
    ..items.map(it => (text(fill: muted, it.label), noted(styled(it.value, it.style), it.note))).flatten(),
  )
}
#let bullets(items, gap: 6.5pt) = list(spacing: gap, marker: text(fill: muted, "–"), ..items.map(wrap))
#let notice(it) = block(width: 100%, inset: (x: 8pt, y: 6pt), stroke: 0.6pt + muted, bold(size: 8pt, wrap(it)))
#let quotation(it) = block(
  width: 100%, spacing: 4pt, inset: (x: 7pt, y: 5pt), fill: wash, stroke: (left: 1.2pt + faint), breakable: false,
  {
    set par(leading: 0.5em)
    text(size: 8pt, wrap(it.text)); h(6pt, weak: true); box(small(wrap(it.source)))
    if it.reason != "" { linebreak(); small(wrap(it.reason)) }
  },
)
#let case-title(it, title) = grid(
  columns: (1fr, auto), column-gutter: 12pt, row-gutter: 5pt,
  title, align(right, text(size: 7.5pt, badge(it.severity))),
  grid.cell(colspan: 2, par(leading: 0.5em, noted(text(size: 8pt, it.frequency), it.criterion))),
)
#let case(it) = {
  block(below: 6pt, width: 100%, inset: (top: 8pt), stroke: (top: 0.5pt + muted), sticky: true, {
    [#metadata(none)#label(it.anchor)]
    case-title(it, { text(fill: muted, wrap(it.label)); h(6pt); bold(size: 9.3pt, wrap(it.title)) })
  })
  for each in it.examples { quotation(each) }
  if it.others != () { block(spacing: 6pt, small(it.others_elsewhere)) }
  if it.facts != () { block(above: 5pt, text(size: 7.6pt, facts(it.facts, first: 15%, stroke: none, gap: 2.4pt))) }
}

#let together(body) = layout(page => block(
  width: 100%, breakable: measure(body, width: page.width).height > 230pt, body,
))
#let draw(it, next) = {
  let (leads, introduces) = (next != none, next != none and next.kind in ("case", "table", "exhibits"))
  if it.kind == "table" { if it.rows.len() > 7 { tabulate(it) } else { together(tabulate(it)) } }
  else if it.kind == "facts" { together(text(size: 8.2pt, facts(it.items))) }
  else if it.kind == "bullets" { bullets(it.items) }
  else if it.kind == "case" { block(above: 13pt, together(case(it))) }
  else if it.kind == "heading" { heading(level: 2, it.text) }
  else if it.kind == "footnote" { block(above: 7pt, sticky: introduces, small(it.text)) }
  else if it.kind == "notice" { block(sticky: leads, notice(it.text)) }
  else if it.kind == "command" { block(width: 100%, fill: wash, inset: 7pt, mono(it.text)) }
  else { block(sticky: leads, par(wrap(it.text))) }
}

// Shrinks the first page when its data would not fit, so that it is always one page.
#let one-page(body) = layout(page => {
  let at(zoom) = block(width: page.width / zoom, body)
  let zoom = 1.0
  while measure(at(zoom)).height * zoom > page.height { zoom *= 0.96 }
  place(top + left, scale(zoom * 100%, origin: top + left, reflow: true, at(zoom)))
})

#let has-code-points(it) = json.encode(it, pretty: false).contains("‹U+")

#let part(title) = block(above: 13pt, below: 7pt, width: 100%, inset: (top: 6pt), stroke: (top: 0.6pt + navy), bold(size: 10pt, fill: navy, title))

#let numbered(section) = if section.annex { labels.annex + " " + section.number } else { section.number }
#let contents = {
  heading(outlined: false, bookmarked: true, labels.contents)
  for section in doc.sections {
    let target = label(section.anchor)
    block(spacing: 7pt, link(target, grid(
      columns: (20pt, auto, 1fr, 16pt), column-gutter: (0pt, 5pt, 2pt),
      text(fill: muted, section.number), section.title, text(fill: faint, repeat(gap: 2pt, ".")),
      align(right, context str(locate(target).page())),
    )))
  }
}

#let title-of(section) = {
  let number = if section.number != "" { text(fill: muted, weight: 400, numbered(section) + " "); h(4pt) }
  [#heading(number + section.title)#label(section.anchor)]
}

#let paper(body) = {
  set document(title: doc.title, author: "Veedor", description: "SHA-256 " + doc.sha256)
  set text(
    font: "Inter", size: 8.8pt, fill: ink, hyphenate: false, lang: doc.language,
    region: if doc.language == "pt" { "BR" } else { none },
  )
  set par(leading: 0.62em, spacing: 9pt)
  set page(
    paper: "a4",
    margin: (x: 19mm, top: 22mm, bottom: 19mm),
    header: grid(
      columns: (auto, 1fr, auto), column-gutter: 7pt, align: horizon,
      box(fill: if doc.pending { tones.critical } else { navy }, inset: (x: 5pt, y: 3.5pt), bold(size: 7.5pt, fill: white, upper(doc.stamp))),
      small(doc.stamp_note), small("Veedor · " + doc.drafted),
    ),
    footer: context {
      mono(size: 6.3pt, fill: muted, "SHA-256 " + doc.sha256)
      h(1fr)
      small(labels.page + " " + str(here().page()) + " " + labels.of + " " + str(counter(page).final().first()))
    },
  )
  show heading.where(level: 1): it => block(
    above: 22pt, below: 10pt, width: 100%, inset: (top: 8pt), stroke: (top: 0.9pt + navy), sticky: true,
    bold(size: 12.5pt, fill: navy, it.body),
  )
  show heading.where(level: 2): it => block(above: 15pt, below: 8pt, sticky: true, bold(size: 9.5pt, it.body))
  body
}
