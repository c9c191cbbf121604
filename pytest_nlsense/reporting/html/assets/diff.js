// Render an output's diff, and the inputs behind its rows.

const RELATIONS = {
  cause: "The input that led to it",
  match: "The input with the same time or id",
  before: "The last input up to its time",
  current: "The current input",
};

function mediaView([field, number]) {
  const stored = document.getElementById(`media-${number}`);
  const note = stored?.dataset.note ?? "not shown: the page's budget for frames and clips is used up";
  const src = stored?.textContent;
  const player = src && (src.startsWith("data:audio")
    ? html("audio", { src, controls: "", "aria-label": field })
    : html("img", { src, alt: field }));
  return html("figure", {}, player, html("figcaption", {}, html("code", {}, field), ` ${note}`));
}

function causeView(cause, part) {
  const inputView = ([number, stream, time, text, media], place) =>
    html("div", {},
      html("h4", {}, place ? "The last frame or clip before it" : RELATIONS[cause.relation],
        html("small", {}, `${stream}, input ${(number + 1).toLocaleString("en")}, at ${exactTime(time)} UTC`),
        part.faults.filter((fault) => fault.index === number).map((fault) => html("span", { class: "pill limit" }, fault.text))),
      html("code", { class: "item" }, text),
      media.map(mediaView));
  return html("div", { class: "cause" }, cause.inputs.map(inputView));
}

function diffRow(row, stream, part) {
  const span = stream.columns.length + (stream.timed ? 4 : 2);
  if (typeof row === "string") return html("tr", { class: "gap" }, html("td", { colspan: span }, row));
  const [kind, key, place, cells, offset, ...times] = row;
  const cellView = (cell, column) =>
    html("td", { "data-name": stream.columns[column], class: Array.isArray(cell) ? "changed" : "" },
      Array.isArray(cell)
        ? html("span", {}, html("del", { title: "expected" }, cell[0]), " → ", html("ins", { title: "actual" }, cell[1]))
        : cell);
  const timeView = (time, side) =>
    html("td", { class: "time", "data-name": side ? "emitted (UTC)" : "due (UTC)" }, time !== null && exactTime(time));
  const word = offset ? `${KINDS[kind].word} by ${offset}` : KINDS[kind].word;
  const cause = kind !== "equal" && part.causes.find((each) => each.output === stream.name && each.key === key);
  const button = cause && html("button", { type: "button", "aria-expanded": false, title: "Show its input" }, word);
  const line = html("tr", { class: kind, "data-key": key, tabindex: -1 },
    html("th", { scope: "row" }, button || word),
    html("td", { class: "place" }, place),
    cells.map(cellView),
    stream.timed && times.map(timeView));
  if (cause) {
    line.onclick = (event) => {
      if (event.target !== button && !getSelection().isCollapsed) return; // the reader is copying a value
      const wasOpen = button.ariaExpanded === "true";
      button.ariaExpanded = !wasOpen;
      if (wasOpen) line.nextSibling.remove();
      else line.after(html("tr", { class: "behind" }, html("td", { colspan: span }, causeView(cause, part))));
    };
  }
  return line;
}

function diffView(stream, part) {
  const titles = ["", "#", ...stream.columns, ...(stream.timed ? ["due (UTC)", "emitted (UTC)"] : [])];
  const table = html("table", { class: "diff", "data-output": stream.name },
    html("thead", {}, html("tr", {}, titles.map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, stream.rows.map((row) => diffRow(row, stream, part))));
  const notes = [
    table.querySelector(".changed") && "A field that differs reads expected → actual.",
    table.querySelector("button") && "Select a difference, here or on the timeline, to see its input.",
  ].filter(Boolean);
  return section(
    `Output: ${stream.name}`,
    stream.summary,
    stream.rows.length > 0 && html("div", { class: "card scroll", tabindex: 0 }, table),
    notes.length > 0 && html("p", { class: "note" }, notes.join(" ")),
  );
}

// Go from a mark on the timeline to its diff row, and open the row's input.
function revealRow(output, key) {
  const line = $$(".diff").find((table) => table.dataset.output === output)?.querySelector(`[data-key="${key}"]`);
  line?.querySelector("[aria-expanded='false']")?.click();
  line?.scrollIntoView({ block: "center" });
  line?.focus({ preventScroll: true });
}
