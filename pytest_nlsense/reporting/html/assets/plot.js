// Plot the inputs over time, then one lane of expected and one of actual events for each output.

const KINDS = {
  equal: { word: "matches", shape: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  differs: { word: "differs", shape: "M0-6 6 0 0 6-6 0Z" },
  lacking: { word: "missing", shape: "M-5.5-5H5.5L0 5.5Z" },
  extra: { word: "extra", shape: "M-5.5 5H5.5L0-5.5Z" },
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
  const line = series.times
    .map((time, at) => {
      const [px, py] = [x(time), y(series.values[at])];
      return at === 0 ? `M${px} ${py}` : isState ? `H${px}V${py}` : `L${px} ${py}`;
    })
    .join("");
  return [
    label,
    [...new Set([low, high])].map((value) =>
      svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, shortNumber(value)),
    ),
    svg("path", { class: "area", d: `${line}V${top + height}H${x(series.times[0])}Z` }),
    svg("path", { class: "curve", d: line }),
  ];
}

function drawLane(side, stream, frame, y) {
  const { left, right } = frame;
  const marks = stream[`${side}_marks`];
  const x = stream.by_order ? (share) => left + share * (right - left) : frame.x;
  const when = (time) => (stream.by_order ? "" : `: ${isoTime(time).slice(0, 19)}`);
  // Draw differences last, so that matches cannot hide them.
  const ordered = marks.toSorted((a, b) => (b[1] === "equal") - (a[1] === "equal"));
  return [
    svg("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, side),
    svg("line", { class: "rule", x1: left, x2: right, y1: y, y2: y }),
    ordered.map(([time, kind]) =>
      svg(
        "path",
        { class: `mark ${kind}`, d: KINDS[kind].shape, transform: `translate(${x(time)} ${y})` },
        svg("title", {}, `${side}, ${KINDS[kind].word}${when(time)}`),
      ),
    ),
  ];
}

function plotLegend(marks) {
  const used = Object.keys(KINDS).filter((kind) => marks.some((mark) => mark[1] === kind));
  const sample = (kind) =>
    svg("svg", { width: 12, height: 12, viewBox: "-6 -6 12 12", "aria-hidden": true },
      svg("path", { class: `mark ${kind}`, d: KINDS[kind].shape }));
  return html("p", { class: "legend" }, used.map((kind) => html("span", {}, sample(kind), KINDS[kind].word)));
}

function timeline(inputs, streams, width) {
  const marksOf = (stream) => [...stream.expected_marks, ...stream.actual_marks];
  const timed = streams.filter((stream) => !stream.by_order);
  const marks = timed.flatMap(marksOf);
  // An outlying time from the agent must not stretch the axis, so its mark is drawn at the edge.
  const trusted = [
    ...inputs.flatMap((series) => series.times),
    ...timed.flatMap((stream) => stream.expected_marks.map(([time]) => time)),
  ];
  const times = (trusted.length ? trusted : marks.map(([time]) => time)).map(clampToDateRange);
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
  for (const stream of streams) {
    drawn.push(
      svg("text", { class: "label", x: left, y: y + 18 }, `${stream.name} (output${stream.by_order ? ", by order, not time" : ""})`),
      drawLane("expected", stream, frame, y + 34),
      drawLane("actual", stream, frame, y + 54),
    );
    y += 66;
  }
  const verticalLine = (time, kind) => svg("line", { class: kind, x1: x(time), x2: x(time), y1: 24, y2: y });
  const differences = marks.filter(([, kind]) => kind !== "equal" && kind !== "unaligned");
  const ticks = timeTicks(start, end, Math.max(2, (right - left) / 100));
  const range = `${isoTime(start).slice(0, 19)} to ${isoTime(end).slice(0, 19)} UTC`;
  const picture = svg(
    "svg",
    { class: "timeline", viewBox: `0 0 ${width} ${y + 20}`, role: "img", "aria-label": `Inputs and events, ${range}` },
    ticks.map(([time, text]) => [
      verticalLine(time, "rule"),
      svg("text", { x: x(time), y: y + 15, "text-anchor": x(time) > right - 24 ? "end" : "middle" }, text),
    ]),
    differences.length <= MAX_GUIDES && differences.map(([time, kind]) => verticalLine(time, `guide ${kind}`)),
    drawn,
  );
  return { range, nodes: [picture, plotLegend(streams.flatMap(marksOf))] };
}
