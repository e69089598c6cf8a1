// The only way by which a number or a table reaches the paper: from the files in results/, which
// `mctsnet reproduce` makes from the raw records.

#let load(name) = json("results/" + name + ".json")

#let missing = text(fill: red)[not yet measured]

#let decimal(value, digits, signed: false) = {
  // As the program rounds for the tables: from the float's exact value, and a tie to even.
  let exact = std.decimal(calc.abs(value)) * calc.pow(10, digits)
  let scaled = calc.floor(exact)
  let twice-the-rest = 2 * (exact - scaled)
  if twice-the-rest > 1 or (twice-the-rest == 1 and calc.odd(scaled)) { scaled += 1 }
  let figures = str(scaled)
  figures = "0" * calc.max(digits + 1 - figures.len(), 0) + figures
  let sign = if value < 0 and scaled > 0 { "−" } else if signed { "+" } else { "" }
  sign + if digits == 0 { figures } else { figures.slice(0, -digits) + "." + figures.slice(-digits) }
}

#let row-of(name, labels) = load(name).rows.find(row => labels.pairs().all(((key, value)) => row.at(key) == value))

// One figure, with its 95% interval unless `bare`. Named arguments that are not its own choose the row.
#let figure-of(name, column, digits: 2, scale: 1, signed: false, bare: false, ..labels) = {
  let row = row-of(name, labels.named())
  if row == none or column not in row { return missing }
  let show-one(value) = decimal(scale * value, digits, signed: signed)
  let (low, high) = row.at(column + "_interval")
  show-one(row.at(column)) + if not bare and low < high { " [" + show-one(low) + ", " + show-one(high) + "]" }
}

#let percent = figure-of.with(scale: 100, bare: true)
#let points = figure-of.with(scale: 100, signed: true)
#let score = figure-of.with(digits: 3)

#let ruled-table(header, cells, size: 8pt) = {
  set text(size: size)
  table(
    columns: header.len(),
    stroke: none,
    inset: (x: 4pt, y: 2.4pt),
    align: left,
    table.hline(),
    table.header(..header.map(title => strong(title.replace("_", " ")))),
    table.hline(stroke: 0.4pt),
    ..cells.flatten(),
    table.hline(),
  )
}

// `part` is "cells", or "seed_cells" for each seed's own figure.
#let result-table(name, part: "cells") = {
  let stored = load(name)
  let cells = stored.at(part)
  let is-long = cells.len() > 30
  show figure: set block(breakable: is-long)
  [#figure(
    kind: table,
    if cells.len() == 0 { missing } else {
      ruled-table(stored.header, cells, size: if part == "cells" { 8pt } else { 6.5pt })
    },
    caption: [
      #if part == "seed_cells" [Each seed of #ref(label("table-" + name)).] else { stored.caption }
      #if stored.pieces_done < stored.pieces {
        text(fill: red)[Incomplete: #stored.pieces_done of #stored.pieces pieces have run.]
      }
      (#raw("table=" + name))
    ],
  )#label(if part == "cells" { "table-" + name } else { "seeds-" + name })]
}

// These are stored as Markdown: a title, a caption and the table.
#let tictactoe-table(name) = {
  let (_, caption, body) = read("results/tictactoe/" + name + ".md").trim().split("\n\n")
  let (header, _, ..cells) = body.split("\n").map(line => line.split("|").slice(1, -1).map(str.trim))
  [#figure(kind: table, ruled-table(header, cells), caption: [#caption (#raw("table=" + name))])#label("table-" + name)]
}

// `across` is the column on the x axis, if that is no label.
#let plot(name, column, across: none) = if load(name).rows.any(row => column in row) {
  image("results/" + name + "-" + column + if across != none { "-" + across } + ".svg")
} else { missing }
