// Filters, keyboard shortcuts, the theme switch and the case dialog.

const PAGE_SIZE = 25;
const WORST_FIRST = ["broken", "error", "limit", "mismatch", "skipped", "missing", "passed"];
const filters = $("#filters");
const grid = $("#grid");
const gridRows = [...grid.tBodies[0].rows];
const list = $("#case-list").tBodies[0];
const dialog = $("#case");
let matching = cases;
let current = null;

const linkTo = (item) => `#case=${encodeURIComponent(item.id)}`;

function searchText(item) {
  const { task } = item;
  task.text ??= [task.domain, task.difficulty, ...task.tags, task.description].join(" ").toLowerCase();
  return (item.text ??= `${item.id} ${item.status} ${item.why}`.toLowerCase());
}

function applyFilters() {
  const chosen = Object.fromEntries(new FormData(filters));
  const words = chosen.text.toLowerCase().split(/\s+/).filter(Boolean);
  const is = (name, ...values) => !chosen[name] || values.includes(chosen[name]);
  const unfiltered = !Object.values(chosen).some(Boolean);
  matching = cases.filter((item) =>
    is("status", item.status, item.status === "passed" ? "" : "not passed") &&
    is("candidate", item.candidate) && is("mode", item.mode) && is("domain", item.task.domain) &&
    is("difficulty", item.task.difficulty) && is("tag", ...item.task.tags) &&
    words.every((word) => searchText(item).includes(word) || item.task.text.includes(word)));

  const matchedColumns = gridRows.map(() => new Set());
  for (const item of matching) matchedColumns[item.row].add(item.column);
  gridRows.forEach((row, place) => (row.hidden = !unfiltered && !matchedColumns[place].size));
  for (const row of grid.rows) {
    index.candidates.forEach((name, column) => {
      const cell = row.cells[column + 1];
      cell.hidden = !is("candidate", name);
      if (row.rowIndex) cell.classList.toggle("dim", !unfiltered && !matchedColumns[row.rowIndex - 1].has(column));
    });
  }
  for (const select of filters.querySelectorAll("select")) select.classList.toggle("set", select.value !== "");
  list.replaceChildren();
  listMore(PAGE_SIZE);
  setTabStop(grid.querySelector("tr:not([hidden]) td:not([hidden]) a"));
}

const caseRow = (item) =>
  html("tr", {},
    html("th", { scope: "row", class: "name" }, html("a", { href: linkTo(item) }, item.id)),
    html("td", { class: "name" }, html("span", { class: `pill ${item.status}` }, item.status)),
    html("td", {}, item.scoreText),
    html("td", {}, item.seconds),
    html("td", { class: "name why" }, item.why));

function listMore(number) {
  const next = matching.slice(list.rows.length, list.rows.length + number).map(caseRow);
  list.append(...next);
  const listed = list.rows.length;
  const some = matching.length < cases.length ? `${matching.length.toLocaleString("en")} of ` : "";
  const rest = listed < matching.length ? `; the first ${listed.toLocaleString("en")} are listed` : "";
  $("#tally").textContent = some + count(cases.length, "case") + rest;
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
  do cell = grid.rows[cell.parentNode.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
  while (cell && (cell.hidden || cell.parentNode.hidden || !cell.querySelector("a")));
  cell?.querySelector("a").focus();
}

function worstIn(cell) {
  const inCell = (item) => item.row === cell.parentNode.rowIndex - 1 && item.column === cell.cellIndex - 1;
  const rank = (item) => WORST_FIRST.indexOf(item.status) * 2 + item.score;
  const cellCases = (matching.some(inCell) ? matching : cases).filter(inCell);
  return cellCases.reduce((worst, item) => (rank(item) < rank(worst) ? item : worst));
}

const neighbour = (step) => step > 0
  ? matching.find((item) => item.number > current.number)
  : matching.findLast((item) => item.number < current.number);

async function openCase(item) {
  if (!item) return;
  current = item;
  const details = await detailsOf(item);
  if (current !== item) return;
  const body = $("#case-body");
  $("#case-title").replaceChildren(item.task.name, " ", html("small", {}, item.candidate));
  if (!dialog.open) {
    dialog.showModal();
    body.focus();
  }
  const margins = 2 * parseFloat(getComputedStyle(body).paddingLeft);
  const onSibling = document.activeElement.closest(".siblings");
  body.replaceChildren(html("div", {}, caseView(item, details, body.clientWidth - margins)));
  body.scrollTop = 0;
  $("#case-previous").disabled = !neighbour(-1);
  $("#case-next").disabled = !neighbour(1);
  if (onSibling) body.querySelector("[aria-current='true']")?.focus();
  if (!dialog.contains(document.activeElement) || document.activeElement.disabled) body.focus();
  history.replaceState(null, "", linkTo(item));
}

function followLink() {
  const id = new URLSearchParams(location.hash.slice(1)).get("case");
  openCase(cases.find((item) => item.id === id));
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
  if (dialog.open && (event.key === "j" || event.key === "k")) openCase(neighbour(event.key === "j" ? 1 : -1));
  if (!dialog.open && event.key === "/") {
    event.preventDefault();
    filters.elements.text.focus();
  }
}

for (const node of $$(".scripted")) node.hidden = false;
for (const link of grid.querySelectorAll("a")) link.tabIndex = -1;
for (const button of $$(".switch button")) button.onclick = () => chooseBreakdown(button.dataset.kind);
filters.oninput = applyFilters;
filters.onsubmit = (event) => event.preventDefault();
filters.onreset = () => setTimeout(applyFilters);
$("#more").onclick = () => listMore(8 * PAGE_SIZE)[0].querySelector("a").focus();
grid.onkeydown = moveInGrid;
grid.addEventListener("focusin", (event) => setTabStop(event.target));
grid.onclick = (event) => {
  if (!event.target.matches("a")) return;
  event.preventDefault();
  openCase(worstIn(event.target.parentNode));
};
list.onclick = (event) => {
  event.preventDefault();
  openCase(matching[event.target.closest("tr").sectionRowIndex]);
};
$("#case-previous").onclick = () => openCase(neighbour(-1));
$("#case-next").onclick = () => openCase(neighbour(1));
$("#case-close").onclick = () => dialog.close();
dialog.onclick = (event) => {
  if (event.target === dialog) dialog.close(); // the backdrop
  else openCase(cases[event.target.closest("[data-case]")?.dataset.case]);
};
dialog.onclose = () => history.replaceState(null, "", location.href.split("#")[0]);
document.onkeydown = onKey;
window.onhashchange = followLink;
setUpTheme();
applyFilters();
followLink();
