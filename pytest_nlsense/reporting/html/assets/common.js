"use strict";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

// All nodes are built here. A string always becomes a text node, so it cannot inject markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Figures come as text, already rounded, so that the page agrees with every other format.
const index = JSON.parse($("#index").textContent);
const cases = index.cases.map(([id, task, column, mode, status, score, scoreText, seconds, why, latency], number) => ({
  id, column, mode, status, score, scoreText, seconds, why, latency, number, row: task,
  task: index.tasks[task],
  candidate: index.candidates[column] ?? "",
}));

// A case's details are unpacked only when it is opened, one chunk of cases at a time.
const chunks = new Map();
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}
async function detailsOf(item) {
  const place = Math.floor(item.number / index.chunk);
  if (!chunks.has(place)) chunks.set(place, unpack($$("script.chunk")[place].textContent));
  const chunk = await chunks.get(place);
  const details = chunk.cases[item.number % index.chunk];
  // A part is one recording, or the whole of a case that has none.
  const parts = details.parts.map((part, number) => ({
    ...part,
    inputs: chunk.shared[part.inputs],
    faults: chunk.shared[part.faults],
    streams: chunk.shared[details.streams][number] ?? [],
  }));
  return { ...details, parts };
}

// Say so above a table that is wider than the screen, since a phone shows no scroll bar.
const overflowWatcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const box = target.closest(".scroll");
    box.previousElementSibling.hidden = box.scrollWidth <= box.clientWidth + 1;
  }
});
function addScrollCues(root) {
  for (const box of root.querySelectorAll(".scroll:not(.plain)")) {
    box.before(html("p", { class: "cue", hidden: "" }, "Scroll sideways for more →"));
    overflowWatcher.observe(box);
    overflowWatcher.observe(box.firstElementChild);
  }
}
