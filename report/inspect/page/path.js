// The last simulation, node by node: where the search leaned, and what the backup did to memory.

function heatStrip(memory) {
  const canvas = element("canvas", { width: memory.length, height: 1, role: "img", "aria-label": "A memory vector" });
  const pen = canvas.getContext("2d");
  memory.forEach((number, x) => {
    pen.fillStyle = mix([255, 255, 255], number > 0 ? [0, 109, 44] : [106, 27, 154], Math.min(Math.abs(number), 1));
    pen.fillRect(x, 0, 1, 1);
  });
  return canvas;
}

// The likeliest moves and the one taken, in the game's own order.
function policyBars(node, policy, taken) {
  const [MOST_BARS, PITCH] = [9, 38];
  const shown = node.moves.map((move, index) => ({ move, index, share: policy[index] }))
    .sort((a, b) => (b.move === taken) - (a.move === taken) || b.share - a.share)
    .slice(0, MOST_BARS).sort((a, b) => a.index - b.index);
  return element("svg", { viewBox: `0 0 ${PITCH * shown.length} 45`, "text-anchor": "middle", "font-size": 10 },
    ...shown.flatMap(({ move, share }, place) => {
      const [x, height] = [PITCH * (place + 0.5), 0.5 + 19 * share];
      return [
        element("rect", { x: x - 14, y: 31 - height, width: 28, height, fill: move === taken ? "#111" : "#bbb" }),
        element("text", { x, y: 29 - height, fill: "#666", "font-size": 9 }, percent(share)),
        element("text", { x, y: 41, "font-weight": move === taken ? "bold" : "normal" }, move),
      ];
    }));
}

function showPath() {
  const search = searches[view.tree];
  const number = stepNumber(search);
  const path = search.steps[number].path;
  const rows = path.map((update, depth) => {
    const node = search.nodes[update.node];
    const before = stateAt(node, number - 1);
    const taken = search.nodes[path[depth + 1]?.node]?.move;
    const policy = (before ?? update).descent_policy;
    const change = search.isLearned
      ? [before, update].filter(Boolean).map((state) => heatStrip(state.memory))
      : [[before, update].filter(Boolean).map((state) => signed(state.value)).join(" → ")];
    return element("tr", { class: node === ringedNode() ? "is-link is-ringed" : "is-link", onclick: () => select(view.tree, node) },
      element("td", {}, element("b", {}, depth === 0 ? "The root" : `After ${lineText(search, node, 4)}`),
        before ? ` (visit ${update.visits})` : " (new)"),
      element("td", {}, policy.length > 0 ? policyBars(node, policy, taken)
                                            : node.mover === null ? "The game is over." : "Chance moves."),
      element("td", {}, ...change));
  });
  const titles = search.isLearned
    ? ["Node on the path", "Its π as the simulation came by (black: taken)", "Memory before the backup, and below it after"]
    : ["Node on the path", "Its prior for each move (black: taken)", `Mean value for ${rootSeat}, before and after`];
  byId("path-title").textContent = `${search.name}'s path in simulation ${number}`;
  byId("path").replaceChildren(element("tr", {}, ...titles.map((title) => element("th", {}, title))), ...rows);
  byId("path-note").textContent = search.isLearned
    ? "Each node keeps a learned vector in place of counts and means: a stripe for each number, from purple (−1) to green (+1). " +
      "The new node's comes from its board, and each above is then rewritten from the one below."
    : "";
}
