// The rules of the game. A cell is [row, column], and a state is { player, boxes }.

export const MOVES = {
  u: { id: 1, name: "up", arrow: "↑", by: [-1, 0] },
  d: { id: 2, name: "down", arrow: "↓", by: [1, 0] },
  l: { id: 3, name: "left", arrow: "←", by: [0, -1] },
  r: { id: 4, name: "right", arrow: "→", by: [0, 1] },
};

export function cellsWith(rows, symbols) {
  return rows.flatMap((row, r) =>
    [...row].flatMap((symbol, c) => (symbols.includes(symbol) ? [[r, c]] : [])),
  );
}

export function stateOf(rows) {
  return { player: cellsWith(rows, "@+")[0], boxes: cellsWith(rows, "$*") };
}

export function sameCell(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

export function ahead([row, column], letter) {
  const [down, right] = MOVES[letter.toLowerCase()].by;
  return [row + down, column + right];
}

// Boxes keep their places in the list. A blocked move gives null.
export function afterMove(rows, { player, boxes }, letter) {
  const isWall = ([row, column]) => (rows[row]?.[column] ?? "#") === "#";
  const to = ahead(player, letter);
  const pushed = boxes.findIndex((box) => sameCell(box, to));
  if (isWall(to)) return null;
  if (pushed < 0) return { player: to, boxes };
  const beyond = ahead(to, letter);
  if (isWall(beyond) || boxes.some((box) => sameCell(box, beyond))) return null;
  return { player: to, boxes: boxes.with(pushed, beyond) };
}
