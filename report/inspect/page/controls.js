// Buttons and keys, and the sentence that tells each step.

function story() {
  const search = searches[view.tree];
  const number = stepNumber(search);
  const step = search.steps[number];
  const leaf = search.nodes[step.path.at(-1).node];
  const earlier = search.steps[number - 1]?.move;
  const found = leaf.mover === null ? "the end of the game" : leaf.simulation === number ? "a new position" : "a settled position";
  const share = percent(step.policy[search.nodes[0].moves.indexOf(step.move)]);
  return number === 0
    ? `Before any search, ${search.name} has only looked at the root, and would play ${step.move} (${share}). ` +
      "Each simulation walks down the tree, looks at one more position, and carries what it found back up."
    : `In simulation ${number}, ${search.name} followed the moves ${movesTo(search, leaf).join(" → ")} to ${found}, ` +
      `and carried what it found back up. It ${earlier === step.move ? "still prefers" : `changes its choice from ${earlier} to`} ` +
      `${step.move} (${share}).`;
}

function show(change) {
  Object.assign(view, change);
  byId("slider").value = view.step;
  byId("counter").textContent = `Simulation ${view.step} of ${lastStep}`;
  byId("story").textContent = story();
  showTrees();
  showNode();
  showPath();
  showReadout();
}

// The ring follows the search to its newest node.
function goTo(step, tree = view.tree) {
  Object.assign(view, { step: Math.max(0, Math.min(step, lastStep)), tree });
  show({ node: stepOf(searches[tree]).path.at(-1).node });
}

let timer = null;
function toggleRun() {
  clearInterval(timer);
  if (timer === null && view.step === lastStep) goTo(0);
  timer = timer !== null ? null
    : setInterval(() => (view.step < lastStep ? goTo(view.step + 1) : toggleRun()), lastStep > 60 ? 150 : 700);
  byId("run").textContent = timer === null ? "Play" : "Pause";
}

// `choose` is given the ringed node and its parent, and may find nothing.
function moveRing(choose) {
  const nodes = searches[view.tree].nodes;
  const target = choose(nodes[view.node], nodes[nodes[view.node].parent]);
  if (target) show({ node: target.index });
}

const sibling = (offset) => (node, parent) =>
  parent && childrenNow(parent)[childrenNow(parent).indexOf(node) + offset];
const mostVisitedChild = (node) =>
  childrenNow(node).sort((a, b) => stateAt(b, view.step).visits - stateAt(a, view.step).visits)[0];

const KEYS = {
  arrowleft: () => goTo(view.step - 1),
  arrowright: () => goTo(view.step + 1),
  home: () => goTo(0),
  end: () => goTo(lastStep),
  " ": toggleRun,
  w: () => moveRing((node, parent) => parent),
  s: () => moveRing(mostVisitedChild),
  a: () => moveRing(sibling(-1)),
  d: () => moveRing(sibling(1)),
  t: () => goTo(view.step, (view.tree + 1) % searches.length),
  c: () => show({ showsExact: hasExact && !view.showsExact }),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const pressesButton = event.key === " " && event.target.tagName === "BUTTON";
  if (!action || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
});
byId("back").addEventListener("click", KEYS.arrowleft);
byId("next").addEventListener("click", KEYS.arrowright);
byId("run").addEventListener("click", toggleRun);
byId("slider").max = lastStep;
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));

const position = searches[0].position;
const place = position === "" ? " from the start" : position.length <= 40 ? ` after ${position}` : "";
document.title = `How ${searches[0].name} searches ${replay.game}${place}`;
byId("title").textContent = `${document.title}, with ${rootSeat} to move`;
show({});
