// The level on the bench: as it was drawn, and the moves that have been played on it since.
import { afterMove, cellsWith, sameCell, stateOf } from "../shared/rules.js";
import { recall, remember } from "./api.js";

const FIRST_LEVEL = [
  "########",
  "#   #  #",
  "# $ $ .#",
  "#@ ##  #",
  "# $  ..#",
  "#      #",
  "########",
];

// What each tool makes of each symbol. Drawing a box or a target again takes it away.
const TOOLS = {
  wall: () => "#",
  floor: () => " ",
  box: (old) => ({ $: " ", "*": ".", ".": "*", "+": "*" })[old] ?? "$",
  target: (old) => ({ ".": " ", "*": "$", "+": "@", $: "*", "@": "+" })[old] ?? ".",
  player: (old) => (".*+".includes(old) ? "+" : "@"),
};

function rectangular(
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

// It fires "drawn" when the level changes, and "changed" when that or the position does.
class Game extends EventTarget {
  isNew = !recall("level");
  rows = rectangular(recall("level", FIRST_LEVEL));
  states = [stateOf(this.rows)];
  earlier = [];

  get state() {
    return this.states.at(-1);
  }

  get isWon() {
    const targets = cellsWith(this.rows, ".*+");
    return (
      targets.length > 0 &&
      targets.every((target) => this.state.boxes.some((box) => sameCell(box, target)))
    );
  }

  // The board as it stands now.
  get position() {
    let rows = without(this.rows, /[$*@+]/g);
    for (const box of this.state.boxes) rows = withSymbol(rows, box, TOOLS.box);
    return this.state.player ? withSymbol(rows, this.state.player, TOOLS.player) : rows;
  }

  load(rows, { undoable = true } = {}) {
    if (undoable) this.earlier.push(this.rows);
    this.rows = rectangular(rows);
    remember("level", this.rows);
    this.states = [stateOf(this.rows)];
    this.dispatchEvent(new Event("drawn"));
    this.dispatchEvent(new Event("changed"));
  }

  paint(cell, tool, options) {
    this.load(
      withSymbol(tool === "player" ? without(this.rows, /[@+]/g) : this.rows, cell, TOOLS[tool]),
      options,
    );
  }

  resize(height, width) {
    this.load(rectangular(this.rows, height, width));
  }

  move(letter) {
    const after = this.state.player && afterMove(this.rows, this.state, letter);
    if (after) this.play([...this.states, after]);
  }

  undo() {
    if (this.states.length > 1) this.play(this.states.slice(0, -1));
    else if (this.earlier.length) this.load(this.earlier.pop(), { undoable: false });
  }

  restart() {
    this.play(this.states.slice(0, 1));
  }

  play(states) {
    this.states = states;
    this.dispatchEvent(new Event("changed"));
  }
}

export const game = new Game();
