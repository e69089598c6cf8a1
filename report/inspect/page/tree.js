// The trees. Nodes are placed once, for the finished search, so that they stay put as it grows.

const TREE = { width: 1000 / searches.length, height: 310, margin: 18 };
const deepest = Math.max(1, ...searches.flatMap((search) => search.nodes.map((node) => node.depth)));

for (const search of searches) {
  const leaves = search.nodes.filter((node) => node.children.length === 0).length;
  const pitch = (TREE.width - 2 * TREE.margin) / leaves;
  let placed = 0;
  const place = (node) => {
    const first = placed;
    node.children.forEach(place);
    if (node.children.length === 0) placed += 1;
    node.x = TREE.margin + (pitch * (first + placed)) / 2;
    node.y = TREE.margin + ((TREE.height - 2 * TREE.margin) * node.depth) / deepest;
    node.room = pitch * (placed - first);
  };
  place(search.nodes[0]);
}

function treeDrawing(search, index) {
  const path = new Set(stepOf(search).path.map((update) => update.node));
  const level = (TREE.height - 2 * TREE.margin) / deepest;
  const { move } = stepOf(search);
  const [edges, discs, labels, marks] = [[], [], [], []];
  for (const node of search.nodes.filter((each) => each.simulation <= view.step)) {
    const { visits, value } = stateAt(node, view.step);
    const isOnPath = path.has(node.index);
    const least = Math.max(2.2, Math.min(5, node.room / 2, level / 2.5));
    const r = least + Math.min(8, level / 4) * Math.sqrt(visits / search.steps.length);
    const centre = { cx: node.x, cy: node.y };
    const disc = element("circle", {
      ...centre, r, class: "node", stroke: "#333", "stroke-width": 0.5,
      fill: valueColour(view.showsExact ? node.exact : value),
    }, element("title", {}, movesTo(search, node).join(" → ") || "The root"));
    disc.addEventListener("click", () => show({ tree: index, node: node.index }));
    discs.push(disc);
    if (index === view.tree && node.index === view.node) {
      labels.push(element("circle", { ...centre, r: r + 4, fill: "none", stroke: "#c2185b", "stroke-width": 2.5 }));
    }
    const parent = search.nodes[node.parent];
    if (!parent) continue;
    edges.push(element("line", {
      x1: parent.x, y1: parent.y, x2: node.x, y2: node.y,
      stroke: isOnPath ? "#111" : "#bbb", "stroke-width": isOnPath ? 3 : 1,
    }));
    const isChoice = node.depth === 1 && node.move === move;
    if (isChoice || (level > 10 && isOnPath) || (level > 22 && node.room > 4 + 7 * node.move.length)) {
      // Above the node, where no sibling is. In a deep tree only the path has labels, beside it.
      const place = level > 22 ? { x: node.x, y: node.y - r - 3, "text-anchor": "middle" } : { x: node.x + r + 3, y: node.y + 4 };
      (isChoice || isOnPath ? marks : labels).push(element("text", { ...place, class: "label" }, isChoice ? `★${node.move}` : node.move));
    }
  }
  const exact = rootChild(search, move)?.exact ?? null;
  return element("div", { class: index === view.tree ? "is-followed" : "" },
    element("h2", {}, `${search.name}'s tree: it would play ${move}`, exact === null ? "" : `, ${exactWords(exact)}`),
    element("svg", { viewBox: `0 0 ${TREE.width} ${TREE.height}`, role: "img", "aria-label": `${search.name}'s tree` },
      ...edges, ...discs, ...labels, ...marks));
}

function showTrees() {
  byId("trees").replaceChildren(...searches.map(treeDrawing));
  const swatch = (value, words) =>
    [element("span", { class: "swatch", style: `background: ${valueColour(value)}` }), words];
  const [good, even, bad] = replay.is_won_or_lost ? [`${rootSeat} wins`, "even", `${rootSeat} loses`]
                                                  : [`good for ${rootSeat}`, "zero", "bad"];
  byId("legend").replaceChildren(
    element("b", {}, view.showsExact ? "Colour: the result with perfect play, which the searches cannot see."
                                     : `Colour: each search's own estimate${hasExact ? "" : " (no exact values here)"}.`),
    ...swatch(replay.max_return, good), ...swatch(0, even), ...swatch(-replay.max_return, bad), ...swatch(null, "unknown"),
    element("br", {}),
    "Each simulation walks down from the root and adds a position. Size: visits. Black line: the path just taken. ★: the choice.");
}

function showNode() {
  const search = searches[view.tree];
  const node = search.nodes[view.node];
  const { visits, value, memory } = stateAt(node, view.step);
  // The program drew the board, and escaped every text in it.
  byId("board").innerHTML = node.board ?? "<p>The true rules do not allow this position.</p>";
  const moves = movesTo(search, node);
  const turn = node.mover === null ? "The game is over." : `To move: ${replay.seats[node.mover] ?? "chance"}.`;
  byId("facts").replaceChildren(
    element("b", {}, moves.length === 0 ? "The root: the position being searched." : `After ${moves.join(" → ")}.`),
    ` ${turn} Visits: ${visits}.`,
    value === null ? "" : ` ${search.name} values it at ${signed(value)} for ${rootSeat}.`,
    node.exact === null ? "" : ` With perfect play it is ${exactWords(node.exact)}.`,
    ...(search.isLearned ? [element("br", {}), element("span", { class: "note" }, "Its memory vector:"), heatStrip(memory)] : []));
}
