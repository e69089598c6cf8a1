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
    : `In simulation ${number}, ${search.name} followed the moves ${lineText(search, leaf)} to ${found}, ` +
      `and carried what it found back up. It ${earlier === step.move ? "still prefers" : `changes its choice from ${earlier} to`} ` +
      `${step.move} (${share}).${number === search.steps.length - 1 && search.is_proven ? " It stops here, since the result is proven." : ""}`;
}

function show(change) {
  Object.assign(view, change);
  const search = searches[view.tree];
  if (view.follows) view.node = stepOf(search).path.at(-1).node;
  if (!isInSight(onScreen(search, ringedNode())) && (view.follows || "node" in change)) aimLens(search, search.lens.zoom, ringedNode());
  byId("follow").checked = view.follows;
  byId("slider").value = view.step;
  byId("counter").textContent = `Simulation ${view.step} of ${lastStep}`;
  byId("story").textContent = story();
  showTrees();
  showNode();
  showPath();
  showReadout();
}

const select = (tree, node) => show({ tree, node: node.index, follows: false });

// In another tree the selection is as much of the same line as that has.
function goTo(step, tree = view.tree) {
  const change = { step: Math.max(0, Math.min(step, lastStep)), tree };
  if (tree !== view.tree) {
    let node = searches[tree].nodes[0];
    for (const move of movesTo(searches[view.tree], searches[view.tree].nodes[view.node])) {
      const child = node.children.find((each) => each.move === move);
      if (!child) break;
      node = child;
    }
    change.node = node.index;
  }
  show(change);
}

function zoomBy(factor, tree = view.tree) {
  const search = searches[tree];
  aimLens(search, factor * search.lens.zoom, tree === view.tree ? ringedNode() : search.lens);
  showTrees();
}

// A touchpad's pinch comes as Ctrl and the wheel. The wheel alone is left to scroll the page.
function pinch(event, tree) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomBy(2 ** (-event.deltaY / 200), tree);
}

function beginDrag(start, tree) {
  const search = searches[tree];
  const { zoom, x, y } = search.lens;
  const [across, down] = stretchOf(search).map((stretch) => stretch * start.currentTarget.getScreenCTM().a);
  document.onpointermove = (event) => {
    const [right, lower] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (zoom === 1 || Math.hypot(right, lower) < 4) return;  // It may yet be a click.
    aimLens(search, zoom, { x: x - right / across, y: y - lower / down });
    showTrees();
  };
  document.onpointerup = document.onpointercancel = () => (document.onpointermove = null);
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
  const target = choose(ringedNode(), searches[view.tree].nodes[ringedNode().parent]);
  if (target) select(view.tree, target);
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
  f: () => show({ follows: !view.follows }),
  ",": () => goToChange(-1),
  ".": () => goToChange(1),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
  c: () => show({ showsExact: hasExact && !view.showsExact }),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
});
// Or Space would also press whatever was last clicked.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
byId("follow").addEventListener("change", KEYS.f);
byId("timeline").replaceChildren(...searches.map(timelineOf));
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
