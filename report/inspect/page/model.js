"use strict";
// The replay's data, what is being looked at, and words and colours for values.

const replay = JSON.parse(document.getElementById("replay").textContent);
const searches = replay.searches;
const lastStep = Math.max(...searches.map((search) => search.steps.length - 1));
const rootSeat = replay.seats[searches[0].nodes[0].mover];
const hasExact = searches[0].nodes[0].exact !== null;
const view = { step: lastStep, tree: 0, node: 0, showsExact: hasExact };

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
  search.isLearned = search.nodes[0].memory.length > 0;
}

const byId = (id) => document.getElementById(id);
// A search with a smaller budget stays at its last step.
const stepNumber = (search) => Math.min(view.step, search.steps.length - 1);
const stepOf = (search) => search.steps[stepNumber(search)];
const stateAt = (node, number) => node.updates.findLast((update) => update.number <= number);
const childrenNow = (node) => node.children.filter((child) => child.simulation <= view.step);
const rootChild = (search, move) => search.nodes[0].children.find((child) => child.move === move);

function movesTo(search, node) {
  return node.parent === null ? [] : [...movesTo(search, search.nodes[node.parent]), node.move];
}

// Strings become text nodes, so no name or move can act as markup.
function element(tag, attributes, ...content) {
  const isDrawing = ["svg", "line", "circle", "text", "rect", "polyline", "title"].includes(tag);
  const made = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag)
                         : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...content);
  return made;
}

const percent = (share) => `${Math.round(100 * share)}%`;
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);

function exactWords(value) {
  if (!replay.is_won_or_lost || !Number.isInteger(value)) return `worth ${signed(value)} to ${rootSeat}`;
  return value === 0 ? "a draw" : `a ${value > 0 ? "win" : "loss"} for ${rootSeat}`;
}

// From orange through grey to blue, which colour-blind readers can tell apart.
function valueColour(value) {
  if (value === null || value === undefined) return "#fff";
  const strength = Math.min(Math.abs(value) / replay.max_return, 1);
  return mix([200, 200, 200], value > 0 ? [33, 113, 196] : [232, 110, 20], strength);
}

function mix(from, to, share) {
  return `rgb(${from.map((start, index) => Math.round(start + share * (to[index] - start)))})`;
}
