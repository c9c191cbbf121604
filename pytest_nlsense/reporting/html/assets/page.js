// Filters, keyboard shortcuts, the theme switch and the case dialog.

const PAGE_SIZE = 25;
const WORST_FIRST = ["broken", "error", "limit", "mismatch", "skipped", "missing", "passed"];
const filters = $("#filters");
const grid = $("#grid");
const gridRows = $$("#grid tr.task");
const list = $("#case-list").tBodies[0];
const hasLatency = Boolean($("#case-list th.latency"));
const dialog = $("#case");
const fields = [...filters.elements].filter((field) => field.name);
let chosen = null; // the filters that are applied
let matching = cases;
let current = null;
let latestRequest = 0;

const linkTo = (item, recording) => addressOf({ ...chosen, case: item.id, recording });
const filtersIn = (state) => Object.fromEntries(fields.map(({ name }) => [name, state[name] ?? ""]));

function searchText(item) {
  const { task } = item;
  task.text ??= [task.domain, task.difficulty, ...task.tags, task.description].join(" ").toLowerCase();
  return (item.text ??= `${item.id} ${item.status} ${item.latency} ${item.why}`.toLowerCase());
}

function applyFilters() {
  for (const field of fields) {
    const value = chosen[field.name];
    // A link from another run may name a value that this one lacks.
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
    if (field.value !== value) field.value = value;
    field.classList.toggle("set", value !== "");
  }
  const words = chosen.text.toLowerCase().split(/\s+/).filter(Boolean);
  const is = (name, ...values) => !chosen[name] || values.includes(chosen[name]);
  const unfiltered = !Object.values(chosen).some(Boolean);
  matching = cases.filter((item) =>
    is("status", item.status, ["passed", "skipped"].includes(item.status) ? "" : "failed") && is("suite", item.task.suite) &&
    is("candidate", item.candidate) && is("mode", item.mode) && is("domain", item.task.domain) &&
    is("difficulty", item.task.difficulty) && is("tag", ...item.task.tags) &&
    words.every((word) => searchText(item).includes(word) || item.task.text.includes(word)));

  const [worstMatch, worstOfAll] = [worstByCell(matching), worstByCell(cases)];
  index.candidates.forEach((name, column) => (grid.rows[0].cells[column + 1].hidden = !is("candidate", name)));
  gridRows.forEach((row, place) => {
    row.hidden = !unfiltered && !worstMatch[place].size;
    index.candidates.forEach((name, column) => {
      const cell = row.cells[column + 1];
      const worst = worstMatch[place].get(column) ?? worstOfAll[place].get(column);
      cell.hidden = !is("candidate", name);
      cell.classList.toggle("dim", !unfiltered && !worstMatch[place].has(column));
      if (worst) cell.querySelector("a")?.setAttribute("href", linkTo(worst));
    });
  });
  for (const suite of grid.tBodies) suite.hidden = !suite.querySelector("tr.task:not([hidden])");
  list.replaceChildren();
  listMore(PAGE_SIZE);
  setTabStop(grid.querySelector("tr:not([hidden]) td:not([hidden]) a"));
}

const caseRow = (item) =>
  html("tr", {},
    html("th", { scope: "row", class: "name" }, html("a", { href: linkTo(item) }, item.id)),
    html("td", { class: "name" }, html("span", { class: `pill ${item.status}` }, item.status)),
    html("td", {}, item.scoreText),
    html("td", { class: "seconds" }, item.seconds),
    hasLatency && html("td", { class: "latency" }, item.latency),
    html("td", { class: "name why", title: item.why }, item.why));

function listMore(number) {
  const next = matching.slice(list.rows.length, list.rows.length + number).map(caseRow);
  list.append(...next);
  const listed = list.rows.length;
  const some = matching.length < cases.length ? `${matching.length.toLocaleString("en")} of ` : "";
  const rest = listed < matching.length ? `; the first ${listed.toLocaleString("en")} are listed` : "";
  const named = Object.entries(chosen).filter(([, value]) => value).map((pair) => pair.join(": ")).join(", ");
  $("#tally").textContent = some + count(cases.length, "case") + (named && ` (${named})`) + rest;
  $("#more").hidden = listed === matching.length;
  return next;
}

// The grid is a single tab stop; the arrow keys move inside it.
function setTabStop(link) {
  grid.querySelector("a[tabindex='0']")?.setAttribute("tabindex", -1);
  link?.setAttribute("tabindex", 0);
}

function moveInGrid(event) {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  let cell = event.target.closest("td");
  if (!step || !cell || event.altKey || event.metaKey) return;
  event.preventDefault();
  let [row, column] = [gridRows.indexOf(cell.parentNode), cell.cellIndex];
  do cell = gridRows[(row += step[0])]?.cells[(column += step[1])];
  while (cell && (cell.hidden || cell.parentNode.hidden || !cell.querySelector("a")));
  cell?.querySelector("a").focus();
}

// Return, for each row of the grid, a map from a column to its worst case.
function worstByCell(items) {
  const rank = (item) => WORST_FIRST.indexOf(item.status) * 2 + item.score;
  const worst = gridRows.map(() => new Map());
  for (const item of items) {
    const earlier = worst[item.row].get(item.column);
    if (!earlier || rank(item) < rank(earlier)) worst[item.row].set(item.column, item);
  }
  return worst;
}

const neighbour = (step) => step > 0
  ? matching.find((item) => item.number > current.number)
  : matching.findLast((item) => item.number < current.number);

// Moving between cases replaces the address, so that one Back returns to the tables.
function stepTo(step) {
  const item = neighbour(step);
  if (item) go(linkTo(item), { replace: true });
}

async function openCase(item, recording) {
  const isSameCase = dialog.open && current === item;
  const request = ++latestRequest;
  current = item;
  const details = await detailsOf(item);
  if (request !== latestRequest) return;
  const body = $("#case-body");
  $("#case-title").replaceChildren(item.task.name, " ", html("small", {}, item.candidate));
  if (!dialog.open) {
    dialog.showModal();
    body.focus();
  }
  const margins = 2 * parseFloat(getComputedStyle(body).paddingLeft);
  const group = document.activeElement.closest(".siblings, .parts")?.className;
  const scrolled = isSameCase ? body.scrollTop : 0;
  body.replaceChildren(html("div", {}, caseView(item, details, recording, body.clientWidth - margins)));
  addScrollCues(body);
  body.scrollTop = scrolled;
  $("#case-previous").disabled = !neighbour(-1);
  $("#case-next").disabled = !neighbour(1);
  if (group) body.querySelector(`.${group} [aria-current='true']`)?.focus();
  if (!dialog.contains(document.activeElement) || document.activeElement.disabled) body.focus();
}

// Make the page show what the address says.
function followAddress() {
  const state = readAddress();
  if (JSON.stringify(filtersIn(state)) !== JSON.stringify(chosen)) {
    chosen = filtersIn(state);
    applyFilters();
  }
  const item = state.case ? cases.find(({ id }) => id === state.case) : null;
  $("#unknown").hidden = item !== undefined;
  if (item) return openCase(item, state.recording);
  latestRequest++;
  dialog.close();
  $("#case-body").replaceChildren(); // stops a clip that is playing
  if (item === undefined) {
    $("#unknown").textContent = `This report has no case ${state.case}. The link may be to another run.`;
    scrollTo(0, 0);
  }
}

function closeCase(event) {
  event.preventDefault();
  go(addressOf(chosen));
}

function onLinkClick(event) {
  if (!isPlainClick(event)) return;
  const link = event.target.closest("a[href^='#']") ?? event.target.closest("#case-list tbody tr")?.querySelector("a");
  if (!link) return;
  event.preventDefault();
  // A section's anchor would take the filters out of the address.
  if (link.closest("nav")) return $(link.hash).scrollIntoView();
  go(link.getAttribute("href"), { replace: dialog.open });
  if (link.dataset.filters) $("#cases").scrollIntoView();
}

function onFilterInput({ target }) {
  const isTyping = target.name === "text" && chosen.text !== ""; // a search is one step of history
  go(addressOf({ ...chosen, [target.name]: target.value }), { replace: isTyping });
}

function setUpTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => ($("#theme").textContent = isDark() ? "Light" : "Dark");
  $("#theme").onclick = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
  };
  system.onchange = label;
  label();
}

function chooseBreakdown(kind) {
  for (const button of $$(".switch button")) button.setAttribute("aria-pressed", button.dataset.kind === kind);
  for (const table of $$(".breakdown")) table.classList.toggle("chosen", table.dataset.kind === kind);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (dialog.open && (event.key === "j" || event.key === "k")) stepTo(event.key === "j" ? 1 : -1);
  if (!dialog.open && event.key === "/") {
    event.preventDefault();
    filters.elements.text.focus();
  }
}

for (const node of $$(".scripted")) node.hidden = false;
for (const link of grid.querySelectorAll("a")) link.tabIndex = -1;
for (const button of $$(".switch button")) button.onclick = () => chooseBreakdown(button.dataset.kind);
for (const link of $$("[data-filters]")) {
  link.setAttribute("href", addressOf(filtersIn(Object.fromEntries(new URLSearchParams(link.dataset.filters)))));
}
filters.oninput = onFilterInput;
filters.onsubmit = (event) => event.preventDefault();
filters.onreset = (event) => {
  event.preventDefault();
  go("#");
};
$("#more").onclick = () => listMore(8 * PAGE_SIZE)[0].querySelector("a").focus();
grid.onkeydown = moveInGrid;
grid.addEventListener("focusin", (event) => setTabStop(event.target));
$("#case-previous").onclick = () => stepTo(-1);
$("#case-next").onclick = () => stepTo(1);
$("#case-close").onclick = closeCase;
dialog.oncancel = closeCase;
dialog.onclick = (event) => {
  if (event.target === dialog) closeCase(event); // the backdrop
};
document.onclick = onLinkClick;
document.onkeydown = onKey;
window.onpopstate = followAddress;
setUpTheme();
setUpExports();
addScrollCues($("main"));
followAddress();
if ($("#unknown").hidden && Object.values(chosen).some(Boolean)) $("#cases").scrollIntoView();
