// The selected node: its board, what is known of it, and each of its moves.

function showBoard(node) {
  // The program drew the board, and escaped every text in it.
  byId("board").innerHTML = node.board ?? "<p>The true rules do not allow this position.</p>";
  const visitsOf = (child) => stateAt(child, view.step).visits;
  const placed = childrenNow(node).filter((child) => child.place).sort((a, b) => visitsOf(a) - visitsOf(b));
  for (const child of placed) {
    const [x, y] = child.place;
    const share = visitsOf(child) / visitsOf(placed.at(-1));
    byId("board").firstChild.append(
      element("circle", { cx: x, cy: y, r: 10 + 8 * share, class: "visits", "fill-opacity": 0.25 + 0.7 * share, onclick: () => select(view.tree, child) }),
      element("text", { x, y: y + 5, "font-size": 14, fill: share > 0.5 ? "#fff" : "#111" }, visitsOf(child)));
  }
}

function showFacts(search, node) {
  const { visits, value, memory } = stateAt(node, view.step);
  const wanted = search.nodes[view.node];
  const twins = twinsOf(search, node);
  byId("facts").replaceChildren(
    element("b", {}, node.parent === null ? "The root: the position being searched." : `After ${lineText(search, node)}.`),
    node.mover === null ? " The game is over." : ` To move: ${replay.seats[node.mover] ?? "chance"}.`,
    ` Visits: ${visits}.`,
    value === null ? "" : ` ${search.name} values it at ${signed(value)} for ${rootSeat}.`,
    node.exact === null ? "" : ` With perfect play it is ${exactWords(node.exact)}.`,
    twins.length === 0 ? "" : ` Other paths to it: ${twins.length}, such as ${lineText(search, twins[0]) || "none at all"}.`,
    wanted === node ? "" : ` The selected ${lineText(search, wanted)} comes in simulation ${wanted.simulation}.`,
    ...(search.isLearned ? [element("br", {}), element("span", { class: "note" }, "Its memory vector:"), heatStrip(memory)] : []));
}

function showMoves(search, node) {
  const isRoot = node.parent === null;
  const policy = stateAt(node, view.step).descent_policy;
  const moves = node.moves.map((move, index) => {
    const child = childBy(node, move);
    const { visits = 0, value = null } = child ? stateAt(child, view.step) : {};
    const exact = (isRoot ? exactOfRootMove.get(move) : node.children.find((each) => each.move === move)?.exact) ?? null;
    return { move, child, visits, value, exact, share: policy[index] ?? null, answer: isRoot ? stepOf(search).policy[index] : null };
  });
  if (moves.length > 12) moves.sort((a, b) => b.visits - a.visits || b.answer - a.answer || b.share - a.share);
  const columns = [
    ["Move", "move", String],
    [search.isLearned ? "Its π" : "Prior", "share", percent],
    ["Answer", "answer", percent],
    ["Visits", "visits", String],
    ["Value", "value", signed],
    ["Exact", "exact", (value) => outcomeWord(value) ?? signed(value)],
  ].filter(([, key]) => moves.some((row) => row[key] !== null));
  byId("moves").replaceChildren(
    element("tr", {}, ...columns.map(([title]) => element("th", {}, title))),
    ...moves.map((row) => element("tr", row.child ? { class: "is-link", onclick: () => select(view.tree, row.child) } : {},
      ...columns.map(([, key, words]) => element("td", {}, row[key] === null ? "" : words(row[key]))))));
  byId("moves-note").textContent = moves.length === 0 ? "" : `This node's moves. Values are for ${rootSeat}, and the board shows the visits.`;
}

function showNode() {
  const search = searches[view.tree];
  const node = ringedNode();
  showBoard(node);
  showFacts(search, node);
  showMoves(search, node);
}
