// The trees.

// As many of the names as fit without touching, the first before the later.
function nameLabels(candidates) {
  const placed = [];
  for (const { words, x, y } of candidates.filter(isInSight)) {
    const half = 2 + 3.7 * words.length;
    if (placed.every((other) => Math.abs(other.x - x) >= other.half + half || Math.abs(other.y - y) >= 13)) {
      placed.push({ words, x, y, half });
    }
  }
  return placed.map(({ words, x, y }) => element("text", { x, y, class: "label", "text-anchor": "middle" }, words));
}

function treeParts(search, index) {
  const path = new Set(stepOf(search).path.map((update) => update.node));
  const ringed = index === view.tree ? ringedNode() : null;
  const twins = new Set(ringed ? twinsOf(search, ringed) : []);
  const [across, down] = stretchOf(search);
  const range = colourRange(search);
  const [edges, discs, rings, names] = [[], [], [], []];
  for (const node of search.nodes.filter((each) => each.simulation <= view.step)) {
    const { visits, value } = stateAt(node, view.step);
    const { x, y } = onScreen(search, node);
    const room = across * search.pitch * node.weight;
    const r = Math.min(5 + 9 * Math.sqrt(visits / search.steps.length), 0.47 * room, 0.4 * down * levelGap);
    discs.push(element("circle", {
      cx: x, cy: y, r, class: node.same_as === undefined ? "node" : "node is-again", "stroke-width": Math.min(0.8, r / 6),
      fill: valueColour(view.showsExact ? node.exact : value, range), onclick: () => select(index, node),
    }, element("title", {}, lineText(search, node) || "The root")));
    if (node === ringed || twins.has(node)) {
      rings.push(element("circle", { cx: x, cy: y, r: r + 4, class: node === ringed ? "ring" : "ring is-twin" }));
    }
    if (node.parent === null) continue;
    const from = onScreen(search, search.nodes[node.parent]);
    const isOnPath = path.has(node.index);
    edges[isOnPath ? "push" : "unshift"](element("line", {
      x1: from.x, y1: from.y, x2: x, y2: y, stroke: isOnPath ? "#111" : "#bbb",
      "stroke-width": isOnPath ? 2.5 : 0.5 + (2 * visits) / search.steps.length,
    }));
    const isChoice = node.depth === 1 && node.move === stepOf(search).move;
    const rank = [isChoice, search.leaders.has(node), node === ringed, isOnPath, room > 4 + 7 * node.move.length].indexOf(true);
    // In a deep tree a name above a node would cover its parent.
    const at = down * levelGap > 22 ? { x, y: y - r - 3 } : { x: x + r + 4 + 4 * node.move.length, y: y + 4 };
    if (rank >= 0) names.push({ words: isChoice ? `★${node.move}` : node.move, ...at, rank, visits });
  }
  return [...edges, ...discs, ...rings, ...nameLabels(names.sort((a, b) => a.rank - b.rank || b.visits - a.visits))];
}

function colourKey(search) {
  const [least, most] = colourRange(search);
  const values = [most, (least + most) / 2, least];
  const words = (value) => (view.showsExact && outcomeWord(value) ? `${rootSeat} ${outcomeWord(value)}` : signed(value));
  const swatch = (value) => element("span", { class: "swatch", style: `background: ${valueColour(value, [least, most])}` });
  return [...values.flatMap((value) => [swatch(value), words(value)]), swatch(null), "unknown"];
}

function treeDrawing(search, index) {
  const { move } = stepOf(search);
  const exact = exactOfRootMove.get(move);
  const zoomButton = (sign, name, factor) =>
    element("button", { "aria-label": name, onclick: () => zoomBy(factor, index) }, sign);
  return element("div", { class: index === view.tree ? "is-followed" : "" },
    element("h2", {}, `${search.name}'s tree: it would play ${move}`, exact === undefined ? "" : `, ${exactWords(exact)}`),
    element("svg", {
      viewBox: `0 0 ${TREE.width} ${TREE.height}`, role: "img", "aria-label": `${search.name}'s tree`,
      onpointerdown: (event) => beginDrag(event, index), onwheel: (event) => pinch(event, index),
    }, ...treeParts(search, index)),
    element("p", { class: "note key" }, zoomButton("+", "Zoom in", 2), zoomButton("−", "Zoom out", 0.5), ...colourKey(search)));
}

function showTrees() {
  byId("trees").classList.toggle("is-stacked", isStacked);
  byId("trees").replaceChildren(...searches.map(treeDrawing));
  const isGraph = searches.some((search) => search.nodes.some((node) => node.same_as !== undefined));
  byId("legend").replaceChildren(
    element("b", {}, view.showsExact ? "Colour: the result with perfect play, which the searches cannot see."
                                     : `Colour: each search's own estimate for ${rootSeat}${hasExact ? "" : " (no exact values here)"}.`),
    " Size: visits. Black line: the path just taken. ★: the choice.",
    isGraph ? " A dashed rim: a position that another path reached first." : "");
}
