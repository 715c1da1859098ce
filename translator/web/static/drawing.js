// A board as rows of XSB characters, and what drawing does to it.
import { afterMove, stateOf } from "../shared/rules.js";

// What each tool makes of each symbol. Drawing a box or a target again takes it away.
const TOOLS = {
  wall: () => "#",
  floor: () => " ",
  box: (old) => ({ $: " ", "*": ".", ".": "*", "+": "*" })[old] ?? "$",
  target: (old) => ({ ".": " ", "*": "$", "+": "@", $: "*", "@": "+" })[old] ?? ".",
  player: (old) => (".*+".includes(old) ? "+" : "@"),
};

export function rectangular(
  rows,
  height = rows.length,
  width = Math.max(...rows.map((row) => row.length)),
) {
  return Array.from({ length: height }, (_, at) => (rows[at] ?? "").padEnd(width).slice(0, width));
}

function withSymbol(rows, [row, column], change) {
  const line = rows[row];
  return rows.with(row, line.slice(0, column) + change(line[column]) + line.slice(column + 1));
}

function without(rows, symbols) {
  return rows.map((row) => row.replace(symbols, (symbol) => ("*+".includes(symbol) ? "." : " ")));
}

export function painted(rows, cell, tool) {
  return withSymbol(tool === "player" ? without(rows, /[@+]/g) : rows, cell, TOOLS[tool]);
}

export function stateAfter(rows, moves) {
  return [...moves].reduce((state, letter) => afterMove(rows, state, letter), stateOf(rows));
}

// The cells after `from` on the way to `to`. Each shares a side with the one before.
export function cellsBetween(from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const cells = [];
  for (let [rows, columns] = [0, 0]; rows < Math.abs(down) || columns < Math.abs(right); ) {
    if ((rows + 0.5) * Math.abs(right) < (columns + 0.5) * Math.abs(down)) rows++;
    else columns++;
    cells.push([from[0] + rows * Math.sign(down), from[1] + columns * Math.sign(right)]);
  }
  return cells;
}

export function isWon(rows, { boxes }) {
  const targets = rows.join("").replace(/[^.*+]/g, "").length;
  const isHome = ([row, column]) => ".*+".includes(rows[row][column]);
  return targets > 0 && boxes.length === targets && boxes.every(isHome);
}
