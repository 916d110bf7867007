// The analysis board's tree of variations.

/**
 * A position, reached from its parent by one edge. Its first child continues the main line.
 * @typedef {{edge: number, ply: number, parent: Node | null, children: Node[]}} Node
 */

/** @returns {Node} */
export const newTree = () => ({ edge: -1, ply: 0, parent: null, children: [] });

/**
 * Returns the node after an edge, and adds it if that move is new.
 * @param {Node} parent
 * @param {number} edge
 */
export function play(parent, edge) {
  const known = parent.children.find((child) => child.edge === edge);
  if (known) return known;
  /** @type {Node} */
  const node = { edge, ply: parent.ply + 1, parent, children: [] };
  parent.children.push(node);
  return node;
}

/**
 * Returns the nodes from the root to a node, both included.
 * @param {Node} node
 */
export function pathTo(node) {
  const path = [node];
  for (let at = node.parent; at; at = at.parent) path.push(at);
  return path.reverse();
}

/** @param {Node} node */
export const movesTo = (node) =>
  pathTo(node)
    .slice(1)
    .map(({ edge }) => edge);

/**
 * Returns where the line through a node ends.
 * @param {Node} node
 */
export function lineEnd(node) {
  let end = node;
  while (end.children.length > 0) end = end.children[0];
  return end;
}

/** @param {Node} node */
export const isMainLine = (node) => pathTo(node).every((at) => !at.parent || at.parent.children[0] === at);

/**
 * Makes the line through a node the main one.
 * @param {Node} node
 */
export function promote(node) {
  for (const at of pathTo(node)) {
    if (at.parent) at.parent.children = [at, ...at.parent.children.filter((child) => child !== at)];
  }
}

/**
 * Removes a move and all that follows it, and returns the node before it.
 * @param {Node} node
 */
export function prune(node) {
  if (!node.parent) return node;
  node.parent.children = node.parent.children.filter((child) => child !== node);
  return node.parent;
}

/**
 * Returns every line of a tree, the main one first. Each is the ply at which it leaves the line before
 * it, followed by its edges from there.
 * @param {Node} root
 */
export function linesOf(root) {
  const lines = [];
  for (const starts = root.children.toReversed(); starts.length > 0; ) {
    const first = /** @type {Node} */ (starts.pop());
    const line = [first.ply - 1];
    for (let at = first; at; at = at.children[0]) {
      line.push(at.edge);
      starts.push(...at.children.slice(1).reverse());
    }
    lines.push(line);
  }
  return lines;
}

/**
 * Is the reverse of linesOf. It returns null if a line begins nowhere, or draws an edge that it may not.
 * @param {number[][]} lines
 * @param {(edges: number[]) => boolean} legal
 */
export function treeOf(lines, legal) {
  const root = newTree();
  let end = root;
  for (const [ply, ...edges] of lines) {
    if (!(ply <= end.ply)) return null;
    end = edges.reduce(play, pathTo(end)[ply]);
    if (!legal(movesTo(end))) return null;
  }
  return root;
}
