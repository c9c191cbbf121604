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
  const facts = [
    ["status", html("span", { class: `pill ${item.status}` }, item.status)],
    ["score", item.score !== null && item.scoreText],
    ["95% interval", details.interval],
    ...details.baselines,
    ["threshold", details.threshold !== null && String(details.threshold)],
    ["on content alone", details.content_score],
    ["latency (max)", item.latency],
    ["metric", details.metric],
    ["mode", item.mode],
    ["seconds", item.seconds],
    ["code similarity", details.code_similarity],
    ["model calls", details.calls > 0 && String(details.calls)],
  ];
  return [
    html("dl", { class: "verdict" },
      facts.map(([name, value]) => value && html("div", {}, html("dt", {}, name), html("dd", {}, value)))),
    item.latency === "untimed" && html("p", { class: "note" }, "The task has a deadline, but this case was judged on content alone."),
  ];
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
      html("a", { href: linkTo(other), "aria-current": other === item, title: other.status },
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

function recordingsView(item, parts, shown) {
  const entry = (part) =>
    html("a", { href: linkTo(item, part.name), "aria-current": part === shown, class: part.score === 1 ? "all" : `s${Math.floor(part.score * 5)}`,
      title: `expected ${count(part.sizes[0], "item")}, got ${part.sizes[1]}` },
    html("b", {}, part.scoreText), " ", part.name);
  return section("Recordings", `${parts.length.toLocaleString("en")}, lowest score first`,
    html("div", { class: "parts", role: "group", "aria-label": "Recordings" }, parts.toSorted((a, b) => a.score - b.score).map(entry)));
}

// Choose the recording that the address names, or else the one that the failure message is about.
function partToShow({ parts, message }, name) {
  const isInMessage = (part) => message.includes(`n recording ${part.name}:`);
  return parts.find((part) => part.name === name) ?? parts.find(isInMessage) ?? parts[0];
}

function failureView(item, details, part) {
  if (!details.message) return null;
  const hints = details.hints.map((hint) => html("p", { class: "warning hint" }, html("b", {}, "Hint: "), hint));
  const [first] = part.causes;
  if (item.status !== "mismatch" || !details.difference) {
    // The message has the current input as text, so only its frames and clips are added.
    const hasMedia = first?.relation === "current" && first.inputs.some((input) => input[4].length);
    return section("What happened", "", hints, prose(details.message), hasMedia && causeView(first, part));
  }
  const [output, kind, key, text] = details.difference;
  const cause = first?.key === key && causeView(first, part);
  const where = part.name === undefined ? output : `${output}, in recording ${part.name}`;
  return [
    html("p", { class: "headline" }, details.message.split("\n", 1)[0]),
    hints,
    section(kind === "differs" ? "First difference" : `First difference: ${kind}`, where, prose(text), cause),
  ];
}

function caseView(item, details, recording, width) {
  const part = partToShow(details, recording);
  const plot = timeline(part, width);
  const withTables = part.streams.filter((stream) => stream.summary);
  const ofRecording = part.name === undefined ? "" : ` of ${part.name}`;
  return [
    verdictView(item, details),
    siblingsView(item),
    failureView(item, details, partToShow(details)),
    taskView(item.task),
    ofRecording && recordingsView(item, details.parts, part),
    plot && section(`Timeline${ofRecording}`, plot.range, plot.nodes),
    withTables.map((stream) => diffView(stream, part)),
    // This is the same diff as text, so it is folded when there is a table.
    details.difference && html("details", withTables.length ? {} : { open: "" }, html("summary", {}, "As pytest reported it"), prose(details.message)),
    details.stdout && section("Printed", "", prose(details.stdout)),
    details.code && section("Code", "", sourceView(details.code)),
  ];
}
