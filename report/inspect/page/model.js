"use strict";
// The replay's data, what is being looked at, and words and colours for values.

const replay = JSON.parse(document.getElementById("replay").textContent);
const searches = replay.searches;
const lastStep = Math.max(...searches.map((search) => search.steps.length - 1));
const rootSeat = replay.seats[searches[0].nodes[0].mover];
const hasExact = searches[0].nodes[0].exact !== null;
const exactOfRootMove = new Map(replay.exact_moves);
// `node` is the selected one, in the search `tree`. With `follows` it is each simulation's last.
const view = { step: lastStep, tree: 0, node: 0, follows: false, showsExact: hasExact };

for (const search of searches) {
  for (const node of search.nodes) {
    const parent = search.nodes[node.parent];
    Object.assign(node, { children: [], updates: [], depth: parent ? parent.depth + 1 : 0 });
    parent?.children.push(node);
  }
  search.nodes.forEach((node, index) => {
    node.index = index;
    node.children.sort((a, b) => node.moves.indexOf(a.move) - node.moves.indexOf(b.move));
  });
  search.steps.forEach((step, number) => {
    for (const update of step.path) search.nodes[update.node].updates.push({ ...update, number });
  });
  search.changes = search.steps.flatMap((step, number) => (number > 0 && step.move !== search.steps[number - 1].move ? [number] : []));
  search.isLearned = search.nodes[0].memory.length > 0;
}

const byId = (id) => document.getElementById(id);
// A search with a smaller budget stays at its last step.
const stepNumber = (search) => Math.min(view.step, search.steps.length - 1);
const stepOf = (search) => search.steps[stepNumber(search)];
const stateAt = (node, number) => node.updates.findLast((update) => update.number <= number);
const childrenNow = (node) => node.children.filter((child) => child.simulation <= view.step);
const childBy = (node, move) => childrenNow(node).find((child) => child.move === move);

// Before the selected node is made, its nearest ancestor stands in for it.
function ringedNode() {
  const { nodes } = searches[view.tree];
  let node = nodes[view.node];
  while (node.simulation > view.step) node = nodes[node.parent];
  return node;
}

function movesTo(search, node) {
  return node.parent === null ? [] : [...movesTo(search, search.nodes[node.parent]), node.move];
}

function lineText(search, node, most = 12) {
  const moves = movesTo(search, node);
  return (moves.length > most ? ["…", ...moves.slice(-most)] : moves).join(" → ");
}

// In a graph, the other paths that have come to the node's position.
const twinsOf = (search, node) => search.nodes.filter((other) =>
  other !== node && other.simulation <= view.step && (other.same_as ?? other.index) === (node.same_as ?? node.index));

// Strings become text nodes, so no name or move can act as markup.
function element(tag, attributes, ...content) {
  const isDrawing = ["svg", "line", "circle", "text", "rect", "polyline", "title"].includes(tag);
  const made = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag)
                         : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...content);
  return made;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);

function exactWords(value) {
  if (!replay.is_won_or_lost || !Number.isInteger(value)) return `worth ${signed(value)} to ${rootSeat}`;
  return value === 0 ? "a draw" : `a ${value > 0 ? "win" : "loss"} for ${rootSeat}`;
}

const outcomeWord = (value) => (replay.is_won_or_lost && { 1: "wins", 0: "draws", "-1": "loses" }[value]) || null;

// The values at the two ends of the colours. Estimates often differ by hundredths, so those of a
// search get all the colours, less the few at either end that would squeeze the rest together.
function colourRange(search) {
  const whole = [-replay.max_return, replay.max_return];
  if (view.showsExact && replay.is_won_or_lost) return whole;
  const values = search.nodes.map((node) => (view.showsExact ? node.exact : node.value))
    .filter((value) => value !== null).sort((a, b) => a - b);
  const outliers = Math.floor(values.length / 20);
  const [least, most] = [values[outliers], values.at(-1 - outliers)];
  return least < most ? [least, most] : whole;
}

// From orange through grey to blue, which colour-blind readers can tell apart.
function valueColour(value, [least, most]) {
  if (value === null || value === undefined) return "#fff";
  const lean = (2 * value - least - most) / (most - least);
  return mix([200, 200, 200], lean > 0 ? [33, 113, 196] : [232, 110, 20], Math.min(Math.abs(lean), 1));
}

function mix(from, to, share) {
  return `rgb(${from.map((start, index) => Math.round(start + share * (to[index] - start)))})`;
}
