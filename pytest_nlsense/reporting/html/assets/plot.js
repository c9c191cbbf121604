// Plot the inputs over time, then one lane of expected and one of actual events for each output.

const KINDS = {
  equal: { word: "matches", shape: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  differs: { word: "differs", shape: "M0-6 6 0 0 6-6 0Z" },
  lacking: { word: "missing", shape: "M-5.5-5H5.5L0 5.5Z" },
  extra: { word: "extra", shape: "M-5.5 5H5.5L0-5.5Z" },
  late: { word: "late", shape: "M-5-5.5V5.5L5.5 0Z" },
  early: { word: "early", shape: "M5-5.5V5.5L-5.5 0Z" },
  unaligned: { word: "item", shape: "M-2-5H2V5H-2Z" },
};
const DAY = 86400;
const TICK_STEPS = [
  0.001, 0.01, 0.1, 0.5, 1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200,
  ...[1, 2, 7, 14, 30, 91, 182, 365].map((days) => days * DAY),
];
const MAX_GUIDES = 24;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const clampToDateRange = (seconds) => clamp(seconds, -6e10, 2.5e11); // years of four digits
const isoTime = (seconds) => new Date(clampToDateRange(seconds) * 1000).toISOString().replace("T", " ");
const exactTime = (seconds) => isoTime(seconds).replace(/(\.000)?Z/, "");
const shortNumber = (value) => {
  const size = Math.abs(value);
  return size >= 1e6 || (size && size < 1e-3) ? value.toExponential(1) : String(+value.toPrecision(4));
};
const extent = (values) => [Math.min(...values), Math.max(...values)];

function timeTicks(start, end, maxTicks) {
  const minStep = (end - start) / maxTicks;
  const step = TICK_STEPS.find((size) => size >= minStep) ?? Math.ceil(minStep / DAY) * DAY;
  const [from, to] =
    step >= DAY ? [0, 10] : step < 1 ? [14, 23] : step < 60 ? [11, 19] : [end - start > DAY ? 5 : 11, 16];
  const first = Math.ceil(start / step);
  return Array.from({ length: Math.floor(end / step) - first + 1 }, (_, place) => {
    const time = (first + place) * step;
    return [time, isoTime(time).slice(from, to)];
  });
}

function drawSeries(series, frame, top, height) {
  const { x, left } = frame;
  const name = series.field === null ? `${series.stream} (arrivals)` : `${series.stream}.${series.field}`;
  const label = svg("text", { class: "label", x: left, y: top - 7 }, name);
  if (series.field === null) {
    const strokes = series.times.map((time) => `M${x(time)} ${top}v${height}`).join("");
    return [label, svg("path", { class: "curve", d: strokes })];
  }
  const [low, high] = extent(series.values);
  const y = (value) => top + height * (high === low ? 0.5 : (high - value) / (high - low));
  const isState = series.values.every((value) => value === 0 || value === 1);
  // Each stretch between two gaps is drawn apart. One of a single reading shows as a dot.
  const edges = [0, ...series.gaps, series.times.length];
  const stretches = edges.slice(1).map((end, place) => {
    const start = edges[place];
    const steps = series.times.slice(start, end).map((time, at) => {
      const [px, py] = [x(time), y(series.values[start + at])];
      return at === 0 ? `M${px} ${py}h0` : isState ? `H${px}V${py}` : `L${px} ${py}`;
    });
    return { line: steps.join(""), from: x(series.times[start]) };
  });
  return [
    label,
    [...new Set([low, high])].map((value) =>
      svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, shortNumber(value)),
    ),
    svg("path", { class: "area", d: stretches.map(({ line, from }) => `${line}V${top + height}H${from}Z`).join("") }),
    svg("path", { class: "curve", d: stretches.map(({ line }) => line).join("") }),
  ];
}

const isDifference = ([kind]) => kind !== "equal" && kind !== "unaligned";

// A mark is [kind, key, expected time, actual time, deadline], with null for a time that it lacks.
function drawOutput(stream, frame, top) {
  const { left, right } = frame;
  const x = stream.by_order ? (share) => left + share * (right - left) : frame.x;
  const lanes = stream.timed ? ["due", "emitted"] : ["expected", "actual"];
  const levels = [top + 34, top + (stream.timed ? 64 : 54)];
  const drawMark = (mark) => {
    const [kind, key, expected, actual, latest] = mark;
    const times = [expected, actual];
    const when = times.map((time, side) => time !== null && `${lanes[side]}${stream.by_order ? "" : ` ${exactTime(time)}`}`);
    const group = svg("g", { class: isDifference(mark) ? `${kind} leads` : kind },
      svg("title", {}, `${KINDS[kind].word}: ${when.filter(Boolean).join(", ")}`),
      latest !== null && svg("rect", { class: "window", x: x(expected), y: levels[0] - 3, width: Math.max(0, x(latest) - x(expected)), height: 6 }),
      stream.timed && !times.includes(null) && svg("line", { class: "link", x1: x(expected), y1: levels[0], x2: x(actual), y2: levels[1] }),
      times.map((time, side) => time !== null &&
        svg("path", { class: `mark ${kind}`, d: KINDS[kind].shape, transform: `translate(${x(time)} ${levels[side]})` })));
    if (isDifference(mark)) group.onclick = () => revealRow(stream.name, key);
    return group;
  };
  return [
    svg("text", { class: "label", x: left, y: top + 18 }, `${stream.name} (output${stream.by_order ? ", by order, not time" : ""})`),
    levels.map((y, side) => [
      svg("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, lanes[side]),
      svg("line", { class: "rule", x1: left, x2: right, y1: y, y2: y }),
    ]),
    // Draw differences last, so that matches cannot hide them.
    stream.marks.toSorted((a, b) => isDifference(a) - isDifference(b)).map(drawMark),
  ];
}

function drawFaults(faults, { x, left }, top) {
  const drawFault = ({ time, seconds, stream, text }) =>
    svg("rect", { class: "fault", x: x(time) - 1.5, y: top + 4, width: x(time + seconds) - x(time) + 3, height: 12 },
      svg("title", {}, `${stream}, at ${exactTime(time)}: ${text}`));
  return [svg("text", { x: left - 8, y: top + 14, "text-anchor": "end" }, "faults"), faults.map(drawFault)];
}

function plotLegend(streams, faults) {
  const entry = (word, shape) =>
    html("span", {}, svg("svg", { width: 12, height: 12, viewBox: "-6 -6 12 12", "aria-hidden": true }, shape), word);
  const used = Object.keys(KINDS).filter((kind) => streams.some((stream) => stream.marks.some((mark) => mark[0] === kind)));
  return html("p", { class: "legend" },
    used.map((kind) => entry(KINDS[kind].word, svg("path", { class: `mark ${kind}`, d: KINDS[kind].shape }))),
    streams.some((stream) => stream.timed) &&
      entry("from due to deadline", svg("rect", { class: "window unaligned", x: -6, y: -3, width: 12, height: 6 })),
    faults.length > 0 &&
      entry("a fault that the task puts in its inputs", svg("rect", { class: "fault", x: -2, y: -6, width: 4, height: 12 })));
}

function timeline({ inputs, streams, faults }, width) {
  const overTime = streams.filter((stream) => !stream.by_order);
  const marks = overTime.flatMap((stream) => stream.marks);
  const known = (times) => times.filter((time) => time !== null);
  // An outlying time in an agent's item must not stretch the axis, so its mark is drawn at the edge.
  const trusted = known([
    ...inputs.flatMap((series) => series.times),
    ...overTime.flatMap((stream) => stream.marks.flatMap((mark) => mark.slice(2, stream.timed ? 4 : 3))),
  ]);
  const times = (trusted.length ? trusted : known(marks.map((mark) => mark[3]))).map(clampToDateRange);
  if (!times.length) return null;
  let [start, end] = extent(times);
  if (end - start < 0.01) [start, end] = [start - 1, end + 1];
  const [left, right] = [62, width - 12];
  const x = (time) => +(left + clamp((time - start) / (end - start), 0, 1) * (right - left)).toFixed(1);
  const frame = { x, left, right };

  const drawn = [];
  let y = 0;
  for (const series of inputs) {
    const height = series.field === null ? 14 : inputs.length > 2 ? 48 : 84;
    drawn.push(drawSeries(series, frame, y + 24, height));
    y += height + 30;
  }
  if (faults.length) {
    drawn.push(drawFaults(faults, frame, y));
    y += 20;
  }
  for (const stream of streams) {
    drawn.push(drawOutput(stream, frame, y));
    y += stream.timed ? 76 : 66;
  }
  const verticalLine = (time, kind) => svg("line", { class: kind, x1: x(time), x2: x(time), y1: 24, y2: y });
  const differences = marks.filter(isDifference);
  const ticks = timeTicks(start, end, Math.max(2, (right - left) / 100));
  const range = `${isoTime(start).slice(0, 19)} to ${isoTime(end).slice(0, 19)} UTC`;
  const picture = svg(
    "svg",
    { class: "timeline", viewBox: `0 0 ${width} ${y + 20}`, role: "img", "aria-label": `Inputs and events, ${range}` },
    ticks.map(([time, text]) => [
      verticalLine(time, "rule"),
      svg("text", { x: x(time), y: y + 15, "text-anchor": x(time) > right - 24 ? "end" : "middle" }, text),
    ]),
    differences.length <= MAX_GUIDES && differences.map(([kind, , expected, actual]) => verticalLine(expected ?? actual, `guide ${kind}`)),
    drawn,
  );
  return { range, nodes: [picture, plotLegend(streams, faults)] };
}
