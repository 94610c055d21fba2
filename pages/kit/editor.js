// A table of native inputs. It sends what is typed to editor.py, and shows what comes back.
// Row -1 holds the columns' names, and column -1 the rows'.

const editors = new WeakMap()

export default function ({ parentElement, data, setStateValue }) {
  if (!editors.has(parentElement)) editors.set(parentElement, new Editor(parentElement))
  editors.get(parentElement).receive(data, edits => setStateValue("edits", edits))
}

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b)
const content = data => [data.cells, data.rows.names, data.columns.names]
const shape = data => [data.rows, data.columns].map(edge =>
  [edge.names.length, edge.title, edge.named, edge.canRemove])
const onEdge = (side, index) => side === "rows" ? { row: index, column: -1 } : { row: -1, column: index }

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children.filter(Boolean))
  return made
}

class Editor {
  waiting = [] // edits that Python has not yet answered
  number = 0
  link = null // one that was pressed meanwhile, to follow once they are answered

  constructor(parent) {
    this.root = parent
    this.label = element("p", { className: "label" })
    this.frame = element("div", { className: "frame" })
    this.adders = ["rows", "columns"].map(side =>
      element("button", { onclick: () => this.send({ action: "add", side }) }))
    this.message = element("span", { role: "status" })
    this.answer = element("button", {
      onclick: () => this.send({ action: this.data.refusals.length ? "dismiss" : "undo" }),
    })
    this.notice = element("p", { className: "notice" }, this.message, " ", this.answer)
    const more = element("span", { hidden: true }, "Scroll for the rest.")
    this.sizes = new ResizeObserver(() => {
      const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.frame
      more.hidden = scrollWidth <= clientWidth + 2 && scrollHeight <= clientHeight + 2
    })
    const late = element("span", { className: "late" }, "Waiting for the server…")
    const foot = element("div", { className: "foot" }, ...this.adders, more, late)
    this.box = element("div", { className: "editor" }, this.label, this.frame, foot, this.notice)
    parent.append(this.box)
    this.keepEditsWhenLeft()
  }

  // A tap need not take the focus from a cell, and a change of page would overtake its edit.
  keepEditsWhenLeft() {
    const listening = new AbortController(), options = { capture: true, signal: listening.signal }
    addEventListener("click", event => {
      if (!this.box.isConnected) return listening.abort()
      if (event.composedPath().includes(this.box)) return
      for (const control of this.controls) this.commit(control)
      this.link = this.waiting.length && !event.ctrlKey && !event.metaKey && event.target.closest?.("a")
      if (!this.link) return
      event.preventDefault()
      event.stopPropagation()
    }, options)
    addEventListener("beforeunload", event => {
      const unsent = this.waiting.length || this.controls.some(control => control.draft)
      if (unsent && this.box.isConnected) event.preventDefault()
    }, options)
  }

  receive(data, post) {
    const old = this.data ?? data
    Object.assign(this, { data, post })
    this.waiting = this.waiting.filter(edit => edit.number > data.done)
    if (data.version !== old.version) {
      // The same table under a new version means a new server, which never got these edits.
      if (!same(content(data), content(old))) this.forget()
      else this.postWaiting()
    }
    if (!this.controls || !same(shape(data), shape(old))) this.build()
    this.fill()
    if (data.cells.length === old.cells.length + 1) this.frame.scrollTop = this.frame.scrollHeight
    if (data.cells[0].length === old.cells[0].length + 1) this.frame.scrollLeft = this.frame.scrollWidth
    if (this.link && !this.waiting.length) this.link.click()
  }

  forget() {
    this.waiting = []
    for (const control of this.controls) control.draft = false
  }

  send(edit) {
    // By the clock, so that the numbers still rise after the table has been off the screen.
    this.number = Math.max(this.number + 1, this.data.done + 1, Date.now())
    this.waiting.push({ ...edit, number: this.number })
    this.postWaiting()
    this.fill()
  }

  // Streamlit drops what is sent while the connection is down, so ask again until answered.
  postWaiting(patience = 2000) {
    clearTimeout(this.retry)
    if (!this.waiting.length || !this.box.isConnected) return
    this.post(this.waiting.map(edit => ({ ...edit, version: this.data.version })))
    this.retry = setTimeout(() => this.postWaiting(Math.min(patience * 1.5, 10000)), patience)
  }

  commit(field) {
    if (!field.draft) return
    field.draft = false
    this.send({ ...field.edit, ...field.place, text: field.value })
  }

  at({ row, column }) {
    return this.controls.find(({ place }) => place.row === row && place.column === column)
  }

  // Drawing. `build` makes the elements for a shape, and `fill` puts the current text in them.

  build() {
    const { rows, columns, square } = this.data
    const focused = this.controls?.find(control => control === this.root.activeElement)
    const typing = focused?.draft && { draft: true, value: focused.value }
    if (focused) focused.draft = false // taking it off the page must not commit half a number
    this.controls = []
    this.texts = []
    const removable = { rows: rows.canRemove, columns: columns.canRemove && !square }
    const across = make => columns.names.map((_, j) => make(j))
    const line = (...cells) => element("tr", {}, ...cells)
    const gap = () => element("td")
    const total = text => this.text("td", { className: "total" }, text)
    const head = element("thead", {},
      columns.title && line(gap(), element("th", { className: "title", colSpan: columns.names.length }, columns.title)),
      line(
        element(rows.title ? "th" : "td", { className: "title side" }, rows.title),
        ...across(j => this.heading("columns", j)),
        rows.totals && element("th", { className: "total", scope: "col" }, "Total")))
    const body = element("tbody", {}, ...rows.names.map((_, i) => line(
      this.heading("rows", i),
      ...across(j => this.cell(i, j)),
      rows.totals && total(data => data.rows.totals[i]),
      removable.rows && this.remover("rows", i, { row: i, column: columns.names.length }))))
    const foot = element("tfoot", {},
      columns.totals && line(
        element("th", { className: "total side", scope: "row" }, "Total"),
        ...across(j => total(data => data.columns.totals[j])),
        total(data => data.total)),
      removable.columns && line(gap(),
        ...across(j => this.remover("columns", j, { row: rows.names.length, column: j }))))
    this.table = element("table", { className: columns.names.length > 4 ? "crowded" : "" }, head, body, foot)
    const width = cells => [...cells].reduce((sum, cell) => sum + cell.colSpan, 0)
    for (const row of [...head.rows, ...foot.rows]) {
      while (width(row.cells) < body.rows[0].cells.length) row.append(gap())
    }
    this.table.style.setProperty("--columns", columns.names.length)
    this.frame.replaceChildren(this.table)
    this.sizes.disconnect()
    for (const part of [this.frame, this.table]) this.sizes.observe(part)
    if (!focused) return
    this.fill()
    const again = this.at(focused.place) ?? this.at({ row: 0, column: 0 })
    again.focus()
    if (typing && again.edit) Object.assign(again, typing)
  }

  text(tag, properties, read) {
    const made = element(tag, properties)
    this.texts.push([made, read])
    return made
  }

  heading(side, index) {
    const properties = side === "rows" ? { scope: "row", className: "side" } : { scope: "col" }
    const name = data => data[side].names[index]
    if (!this.data[side].named) return this.text("th", properties, name)
    const spoken = data => `Name of ${data[side].noun} ${index + 1}`
    const field = this.field("textarea", onEdge(side, index), { action: "rename", side }, name, spoken)
    if (side === "rows") field.tabIndex = -1 // Tab runs from one row's counts to the next row's
    return element("th", properties, element("span", { ariaHidden: "true" }), field)
  }

  cell(row, column) {
    const { square, colours } = this.data
    const spoken = ({ rows, columns }) => square
      ? `${rows.title}: ${rows.names[row]}, ${columns.title}: ${columns.names[column]}`
      : `${rows.spoken[row]}, ${columns.spoken[column]}`
    const field = this.field("input", { row, column }, { action: "type" }, data => data.cells[row][column], spoken)
    field.inputMode = colours ? "text" : "decimal"
    const className = square && row === column ? "cell diagonal" : "cell"
    return element("td", { className }, element("span", { ariaHidden: "true" }), field)
  }

  field(tag, place, edit, read, spoken) {
    const field = element(tag, {
      place, edit, read, spoken, autocomplete: "off", spellcheck: false, enterKeyHint: "next",
      onfocus: () => field.select(),
      onblur: () => this.commit(field),
      oninput: () => { field.draft = true; this.fill() },
      onkeydown: event => this.press(event, field),
      onpaste: event => this.paste(event, field),
    })
    this.controls.push(field)
    return field
  }

  remover(side, index, place) {
    const button = element("button", {
      place, className: "remove", tabIndex: -1, // the arrow keys reach it
      spoken: data => `Remove ${data[side].spoken[index]}`,
      onclick: event => event.detail < 2 && this.send({ action: "remove", side, ...onEdge(side, index) }),
      onkeydown: event => event.key in MOVES && this.press(event, button),
    })
    this.controls.push(button)
    return element("td", {}, button)
  }

  fill() {
    const { data, waiting } = this
    const colours = new Map(data.colours)
    const moving = waiting.some(edit => edit.action === "remove" || edit.action === "undo")
    for (const [made, read] of this.texts) made.textContent = read(data)
    for (const control of this.controls) {
      control.ariaLabel = control.spoken(data)
      if (!control.edit) { control.title = control.ariaLabel; continue }
      const { row, column } = control.place
      const sent = waiting.findLast(edit => edit.action === control.edit.action && edit.row === row && edit.column === column)
      const value = control.draft ? control.value : sent?.text ?? control.read(data)
      if (control.value !== value) {
        control.value = value
        if (control === this.root.activeElement) control.select()
      }
      control.readOnly = moving
      control.ariaInvalid = data.refusals.some(([i, j]) => i === row && j === column)
      control.classList.toggle("unsettled", Boolean(control.draft || sent))
      control.previousSibling.textContent = value // unseen, it gives the cell its size
      control.parentElement.style.setProperty("--tint", colours.get(value) ?? "")
    }
    this.label.textContent = this.table.ariaLabel = data.label
    this.adders.forEach((button, i) => {
      const edge = i ? data.columns : data.rows
      button.textContent = `Add ${/^[aeiou]/.test(edge.noun) ? "an" : "a"} ${edge.noun}`
      button.hidden = !edge.canAdd || (data.square && i > 0)
    })
    const message = data.refusals.at(-1)?.[2] ?? data.note
    if (this.message.textContent !== message) this.message.textContent = message
    this.answer.textContent = data.refusals.length ? "OK" : "Undo"
    this.answer.hidden = !message
    this.notice.classList.toggle("refusal", data.refusals.length > 0)
    this.box.ariaBusy = waiting.length > 0
  }

  // Keys and pastes.

  press(event, control) {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return
    if (event.key === "Escape") {
      control.draft = false
      return this.fill()
    }
    const enter = event.key === "Enter"
    const [down, right] = enter ? [event.shiftKey ? -1 : 1, 0] : MOVES[event.key] ?? [0, 0]
    if (!enter && (event.shiftKey || !(down || right) || (right && !this.atEnd(control, right)))) return
    event.preventDefault()
    this.commit(control)
    const { row, column } = control.place
    let next = this.at({ row: row + down, column: column + right })
    if (enter && row < 0) next = this.at({ row, column: column + down }) ?? next // names run across
    else if (enter && !next?.edit) next = down > 0 && this.at({ row: 0, column: column + 1 })
    if (next && (next.edit || !enter)) next.focus()
    else control.select?.()
  }

  atEnd({ edit, value, selectionStart: start, selectionEnd: end }, direction) {
    return !edit || (direction < 0 ? start === 0 : end === value.length)
  }

  paste(event, field) {
    const text = event.clipboardData.getData("text/plain")
    const several = field.edit.action === "type" ? /[\t\n;]|\S +\S+ +\S/ : /[\t\n]/
    if (!several.test(text.trim())) return
    event.preventDefault()
    field.draft = false
    this.send({ action: "paste", ...field.place, text })
  }
}
