// Render one case in the dialog.

const PYTHON = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
    /\b(?<number>\d[\d_.]*(?:e[+-]?\d+)?)/,
    /\b(?<keyword>and|as|assert|async|await|break|class|continue|def|del|elif|else|except|False|finally|for|from|global|if|import|in|is|lambda|None|nonlocal|not|or|pass|raise|return|True|try|while|with|yield)\b/,
  ].map((part) => part.source).join("|"),
  "g",
);

const section = (title, aside, ...body) =>
  html("section", {}, html("h3", {}, title, aside && html("small", {}, aside)), body);
const prose = (text) => html("pre", { class: "prose", tabindex: 0 }, text);

const paragraph = (text) =>
  html("p", {}, text.split(/`([^`]+)`/).map((piece, place) => (place % 2 ? html("code", {}, piece) : piece)));

function sourceView(code) {
  const text = code.trimEnd();
  const pieces = [];
  let done = 0;
  for (const found of text.matchAll(PYTHON)) {
    const kind = Object.keys(found.groups).find((name) => found.groups[name] !== undefined);
    pieces.push(text.slice(done, found.index), html("span", { class: kind }, found[0]));
    done = found.index + found[0].length;
  }
  const numbers = text.split("\n").map((_, line) => line + 1).join("\n");
  return html("pre", { class: "source", tabindex: 0 },
    html("span", { class: "numbers", "aria-hidden": true }, numbers),
    html("code", {}, pieces, text.slice(done)));
}

function verdictView(item, details) {
  const facts = {
    status: html("span", { class: `pill ${item.status}` }, item.status),
    score: item.score !== null && item.scoreText,
    threshold: details.threshold !== null && String(details.threshold),
    metric: details.metric,
    mode: item.mode,
    seconds: item.seconds,
    "code similarity": details.code_similarity,
    "model calls": details.calls > 0 && String(details.calls),
  };
  return html("dl", { class: "verdict" },
    Object.entries(facts).map(([name, value]) => value && html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

function siblingsView(item) {
  const siblings = cases.filter((other) => other.row === item.row && other.column === item.column);
  if (siblings.length < 2) return null;
  const severalModes = siblings.some((other) => other.mode !== item.mode);
  const label = (other) => {
    const numbers = other.id.slice(`${other.task.name}[${other.mode}-${other.candidate}`.length, -1);
    const words = [severalModes && other.mode, ...numbers.split("-")].filter(Boolean);
    return words.join(" ").replace(/(\D)(\d)/g, "$1 $2") || "first";
  };
  return html("div", { class: "siblings", role: "group", "aria-label": "This candidate's cases on this task" },
    siblings.map((other) =>
      html("button", { type: "button", "data-case": other.number, "aria-current": other === item, title: other.status },
        html("i", { class: `dot ${other.status}` }), `${label(other)} · ${other.scoreText}`)));
}

function taskView(task) {
  const described = (name, ...notes) => [html("code", {}, name), ` ${notes.filter(Boolean).join(": ")}`];
  const streamView = (role) => (stream) =>
    html("li", {}, described(stream.name, role, stream.description),
      html("ul", {}, (stream.fields ?? []).map((field) => html("li", {}, described(field.name, field.type, field.description)))));
  const streams = [...task.inputs.map(streamView("input")), ...task.outputs.map(streamView("output"))];
  return task.description && section(
    "Task",
    [task.domain, task.difficulty, ...task.tags].filter(Boolean).join(" · "),
    html("div", { class: "description" }, task.description.trim().split(/\n+/).map(paragraph)),
    html("details", {}, html("summary", {}, "Streams and fields"), html("ul", {}, streams)),
  );
}

function diffRow(row, columns) {
  if (typeof row === "string") return html("tr", { class: "gap" }, html("td", { colspan: columns + 2 }, row));
  const [kind, place, cells] = row;
  const cellView = (cell) => Array.isArray(cell)
    ? [html("del", { title: "expected" }, cell[0]), " → ", html("ins", { title: "actual" }, cell[1])]
    : cell;
  return html("tr", { class: kind },
    html("th", { scope: "row" }, KINDS[kind].word),
    html("td", { class: "place" }, place),
    cells.map((cell) => html("td", {}, cellView(cell))));
}

function diffView(stream) {
  const table = html("table", { class: "diff" },
    html("thead", {}, html("tr", {}, ["", "#", ...stream.columns].map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, stream.rows.map((row) => diffRow(row, stream.columns.length))));
  const differs = stream.rows.some((row) => row[0] === "differs");
  return section(
    `Output: ${stream.name}`,
    stream.summary,
    stream.rows.length > 0 && html("div", { class: "card scroll", tabindex: 0 }, table),
    differs && html("p", { class: "note" }, "A field that differs reads expected → actual."),
  );
}

function caseView(item, details, width) {
  const plot = timeline(details.inputs, details.streams, width);
  const withTables = details.streams.filter((stream) => stream.summary);
  // A mismatch's message is the same diff as text, so collapse it when there is a table.
  const collapsed = item.status === "mismatch" && withTables.length > 0;
  return [
    verdictView(item, details),
    siblingsView(item),
    taskView(item.task),
    details.message && !collapsed && section("What happened", "", prose(details.message)),
    plot && section("Timeline", plot.range, plot.nodes),
    withTables.map(diffView),
    details.message && collapsed && html("details", {}, html("summary", {}, "As pytest reported it"), prose(details.message)),
    details.stdout && section("Printed", "", prose(details.stdout)),
    details.code && section("Code", "", sourceView(details.code)),
  ];
}
