// Where nodes stand. They are placed once, for the finished search, so that they stay put as it grows.

const deepest = Math.max(1, ...searches.flatMap((search) => search.nodes.map((node) => node.depth)));
const leavesOf = (search) => search.nodes.filter((node) => node.children.length === 0).length;
// Wide trees stand one above the other.
const isStacked = searches.some((search) => leavesOf(search) > 40);
const TREE = {
  width: isStacked ? 1000 : 1000 / searches.length,
  height: Math.min(Math.max(isStacked ? 400 / searches.length : 340, 20 * deepest), 520),
  margin: 20,
  // What a move's name needs; zooming goes no further.
  fullRoom: 42,
};
const levelGap = (TREE.height - 2 * TREE.margin) / deepest;

// The root's most visited children, the likeliest answers, and the last few that it has chosen.
function leadingNodes(search) {
  const { children, moves } = search.nodes[0];
  const chosen = [0, ...search.changes].slice(-3).map((number) => search.steps[number].move);
  const shareOf = (child) => search.steps.at(-1).policy[moves.indexOf(child.move)];
  const likeliest = [...children].sort((a, b) => shareOf(b) - shareOf(a));
  return new Set([
    ...children.filter((child) => chosen.includes(child.move)),
    ...likeliest.slice(0, 3),
    ...likeliest.sort((a, b) => b.visits - a.visits).slice(0, 6),
  ]);
}

for (const search of searches) {
  const span = TREE.width - 2 * TREE.margin;
  search.leaders = leadingNodes(search);
  // Leaves share the width, but a leading move has room for its name however small its subtree is.
  const leaderWeight = (leavesOf(search) * TREE.fullRoom) / Math.max(span - TREE.fullRoom * search.leaders.size, span / 4);
  for (const node of [...search.nodes].reverse()) {
    node.below = node.children.reduce((sum, child) => sum + child.weight, 0);
    node.weight = Math.max(node.below, 1, search.leaders.has(node) ? leaderWeight : 0);
  }
  search.pitch = span / search.nodes[0].weight;
  search.nodes[0].x = TREE.width / 2;
  for (const node of search.nodes) {
    node.y = TREE.margin + levelGap * node.depth;
    let left = node.x - (search.pitch * node.below) / 2;
    for (const child of node.children) {
      child.x = left + (search.pitch * child.weight) / 2;
      left += search.pitch * child.weight;
    }
  }
  search.lens = { zoom: 1, x: TREE.width / 2, y: TREE.height / 2 };
}

// Each direction is stretched only as far as it needs to be.
const mostStretch = (search) => [search.pitch, levelGap].map((gap) => Math.max(1, TREE.fullRoom / gap));
const stretchOf = (search) => mostStretch(search).map((most) => Math.min(search.lens.zoom, most));

// Puts the point (x, y) of the whole tree in the middle, or as near as the tree's edges allow.
function aimLens(search, zoom, { x, y }) {
  search.lens.zoom = Math.max(1, Math.min(zoom, Math.max(...mostStretch(search))));
  const [across, down] = stretchOf(search);
  const within = (place, size, stretch) => Math.max(size / 2 / stretch, Math.min(place, size - size / 2 / stretch));
  Object.assign(search.lens, { x: within(x, TREE.width, across), y: within(y, TREE.height, down) });
}

function onScreen(search, node) {
  const [across, down] = stretchOf(search);
  return { x: TREE.width / 2 + across * (node.x - search.lens.x), y: TREE.height / 2 + down * (node.y - search.lens.y) };
}

const isInSight = ({ x, y }) => x >= 0 && x <= TREE.width && y >= 0 && y <= TREE.height;
