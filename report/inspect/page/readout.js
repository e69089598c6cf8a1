// The answer that the search would give after each simulation.

const CHART = { width: 360, left: 38, right: 84, top: 20, bottom: 20 };

// Each of `lines` has a name, a colour and a value for each step.
function drawChart(id, { title, height, ticks, tickText, lines }) {
  const [least, most] = [ticks[0], ticks.at(-1)];
  const xOf = (step) => CHART.left + ((CHART.width - CHART.left - CHART.right) * step) / Math.max(lastStep, 1);
  const yOf = (value) => CHART.top + ((height - CHART.top - CHART.bottom) * (most - value)) / (most - least);
  const text = (x, y, anchor, words, fill = "#555") =>
    element("text", { x, y, fill, "text-anchor": anchor, "font-size": 11 }, words);
  const parts = [
    text(0, 11, "start", title, "#222"),
    text(xOf(0), height - 4, "start", "0"),
    text(CHART.width - CHART.right, height - 4, "end", `${lastStep} simulations`),
    element("line", { x1: xOf(view.step), x2: xOf(view.step), y1: yOf(least), y2: yOf(most), stroke: "#c2185b" }),
  ];
  for (const tick of ticks) {
    parts.push(element("line", { x1: xOf(0), x2: xOf(lastStep), y1: yOf(tick), y2: yOf(tick), stroke: "#e4e4e4" }),
      text(CHART.left - 4, yOf(tick) + 4, "end", tickText(tick)));
  }
  // It cuts off a line that leaves the chart.
  const frame = { y: CHART.top - 1, width: CHART.width, height, viewBox: `0 ${CHART.top - 1} ${CHART.width} ${height}` };
  // Names stand at the ends of their lines, pushed apart where they would overlap.
  let lowestFree = yOf(least) + 4;
  for (const { name, colour, values } of lines.sort((a, b) => a.values.at(-1) - b.values.at(-1))) {
    const points = values.map((value, step) => `${xOf(step)},${yOf(value)}`).join(" ");
    const y = Math.min(yOf(Math.min(values.at(-1), most)) + 4, lowestFree);
    lowestFree = y - 11;
    parts.push(element("svg", frame, element("polyline", { points, fill: "none", stroke: colour, "stroke-width": 2 })),
      text(xOf(lastStep) + 5, y, "start", name, colour));
  }
  byId(id).setAttribute("viewBox", `0 0 ${CHART.width} ${height}`);
  byId(id).replaceChildren(...parts);
}

function showReadout() {
  const COLOURS = ["#111", "#00897b", "#8e24aa", "#9e7c0c"];
  const search = searches[view.tree];
  // The present choice, the last and the first, and then the likeliest at the end.
  const choices = [search.steps[0].move, search.steps.at(-1).move, stepOf(search).move];
  const moves = search.nodes[0].moves
    .map((move, index) => ({ move, values: search.steps.map((step) => step.policy[index]) }))
    .sort((a, b) => choices.includes(b.move) - choices.includes(a.move) || b.values.at(-1) - a.values.at(-1))
    .slice(0, COLOURS.length).sort((a, b) => b.values.at(-1) - a.values.at(-1));
  // Shares of the first few visits are large by force, so they may leave the chart.
  const highest = Math.max(...moves.flatMap(({ values }) => values.slice(Math.floor(values.length / 4))));
  const top = [0.04, 0.1, 0.2, 0.4].find((limit) => 2 * highest <= limit) ?? 1;
  const nameOf = (move) => {
    const outcome = outcomeWord(exactOfRootMove.get(move));
    return outcome ? `${move} (${outcome})` : move;
  };
  byId("answer-title").textContent = `${search.name}'s answer as it searches`;
  drawChart("policy-chart", {
    title: search.isLearned ? "The readout's probability for the leading moves" : "Its policy for the leading moves",
    height: 150, ticks: [0, top / 2, top], tickText: percent,
    lines: moves.map(({ move, values }, rank) => ({ name: nameOf(move), colour: COLOURS[rank], values })),
  });
  const lines = [{ name: "estimate", colour: "#111", values: search.steps.map((step) => step.value) }];
  if (hasExact) lines.unshift({ name: "exact", colour: "#2171c4", values: search.steps.map(() => searches[0].nodes[0].exact) });
  drawChart("value-chart", {
    title: `The value of the root for ${rootSeat}`,
    height: 110, ticks: [-replay.max_return, 0, replay.max_return], tickText: (tick) => +tick.toFixed(1), lines,
  });
}
