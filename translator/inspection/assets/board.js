// The board, as every page draws it.
import { svg } from "./dom.js";
import { cellsWith, sameCell, stateOf } from "./rules.js";

const GUTTER = { left: 32, top: 20 };
const LETTER_WIDTH = 6.7;
const LARGEST_CELL = 80;
const LAYERS = ["dead", "named", "pieces", "blamed", "cursor", "arrows", "order", "hint"];

function square([y, x], kind, inset = 0) {
  const side = 1 - 2 * inset;
  return svg("rect", { class: kind, x: x + inset, y: y + inset, width: side, height: side });
}

function mark(kind, place) {
  if (kind === "arrows") return arrow(place);
  const [y, x, label] = place;
  if (kind === "order") return svg("text", { class: kind, x: x + 0.06, y: y + 0.4 }, label);
  if (label) return svg("text", { class: kind, x: x + 0.5, y: y + 0.72 }, label);
  if (kind !== "dead") return square([y, x], kind, 0.05);
  const d = `M${x + 0.4} ${y + 0.4}l.2 .2m0 -.2l-.2 .2`;
  return svg("g", { class: kind }, square([y, x]), svg("path", { d }));
}

// An arrow from the middle of one cell most of the way to another, a little to its right.
function arrow({ from, to, kind }) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const tip = Math.hypot(down, right) - 0.2;
  const degrees = (Math.atan2(down, right) * 180) / Math.PI;
  return svg("path", {
    class: `arrow of-${kind}`,
    d: `M.2 .12H${tip}m-.14 -.11l.14 .11l-.14 .11`,
    transform: `translate(${from[1] + 0.5} ${from[0] + 0.5}) rotate(${degrees})`,
  });
}

function boxShape(number) {
  const face = number
    ? svg("text", { x: 0.5, y: 0.67 }, String(number))
    : svg("path", { d: "M.31 .31L.69 .69M.69 .31L.31 .69" });
  return svg("g", { class: "box" }, square([0, 0], null, 0.12), face);
}

function playerShape() {
  const eyes = [0.38, 0.62].map((cx) => svg("circle", { class: "eye", cx, cy: 0.44, r: 0.065 }));
  const ring = svg("circle", { class: "ring", cx: 0.5, cy: 0.5, r: 0.41 });
  return svg("g", { class: "player" }, ring, svg("circle", { cx: 0.5, cy: 0.5, r: 0.33 }), eyes);
}

// The floor is what can be walked to from any piece.
function floorOf(rows) {
  const floor = new Map(cellsWith(rows, "@+$.").map((cell) => [String(cell), cell]));
  for (const [r, c] of floor.values()) {
    for (const near of [
      [r - 1, c],
      [r + 1, c],
      [r, c - 1],
      [r, c + 1],
    ]) {
      const symbol = rows[near[0]]?.[near[1]] ?? "#";
      if (symbol !== "#" && !floor.has(String(near))) floor.set(String(near), near);
    }
  }
  return floor;
}

export class Board {
  // With `grid`, the cells outside the walls are outlined, to be drawn on.
  constructor(element, { grid = false } = {}) {
    this.element = element;
    this.grid = grid;
    this.ground = svg("g");
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g")]));
    this.cells = svg("g", {}, this.ground, Object.values(this.layers));
    this.ruler = svg("g", { class: "ruler" });
    element.classList.add("board");
    element.append(this.cells, this.ruler);
    new ResizeObserver(() => this.fit()).observe(element);
  }

  // With `ownTargets`, each box has the number of its target. Own rules may also make `extra` boxes.
  draw(rows, ownTargets = [], extra = 0) {
    this.ownTargets = ownTargets;
    this.height = rows.length;
    this.width = Math.max(...rows.map((row) => row.length));
    const floor = floorOf(rows);
    const targets = cellsWith(rows, ".*+");
    this.targets = new Set(targets.map(String));
    const radius = ownTargets.length ? 0.3 : 0.15;
    const ground = document.createDocumentFragment();
    for (const cell of cellsWith(rows, "# -.$*@+")) {
      const kind =
        rows[cell[0]][cell[1]] === "#" ? "wall" : floor.has(String(cell)) ? "floor" : "outside";
      if (kind !== "outside" || this.grid) ground.append(square(cell, kind));
    }
    for (const [y, x] of targets)
      ground.append(svg("circle", { class: "target", cx: x + 0.5, cy: y + 0.5, r: radius }));
    for (const [at, [y, x]] of ownTargets.entries())
      ground.append(svg("text", { class: "own", x: x + 0.5, y: y + 0.63 }, String(at + 1)));
    this.ground.replaceChildren(ground);
    const state = stateOf(rows);
    this.extraPlayers = cellsWith(rows, "@+").slice(1); // a drawing may have too many
    const players = cellsWith(rows, "@+").map(playerShape);
    this.boxes = Array.from({ length: state.boxes.length + extra }, (_, at) =>
      boxShape(ownTargets[at] && at + 1),
    );
    this.pieces = [...this.boxes, ...players];
    this.place(state);
    this.layers.pieces.replaceChildren(...this.pieces);
    this.fit();
  }

  // `names` has the label of each row, and that of each column. Without it, they are r0 and c0.
  label(names) {
    if (JSON.stringify(names) === JSON.stringify(this.names)) return;
    this.names = names;
    this.fit();
  }

  place({ player, boxes }) {
    this.player = player;
    const cells = [...this.boxes.map((_, at) => boxes[at]), player, ...this.extraPlayers];
    for (const [index, piece] of this.pieces.entries()) {
      const cell = cells[index];
      const isPlaced = cell?.[0] >= 0;
      piece.style.display = isPlaced ? "" : "none";
      if (!isPlaced) continue;
      const own = this.ownTargets[index];
      piece.style.transform = `translate(${cell[1]}px, ${cell[0]}px)`;
      piece.classList.toggle("home", own ? sameCell(own, cell) : this.targets.has(String(cell)));
    }
  }

  // Each is [row, column], or [row, column, label]. An arrow is { from, to, kind }.
  overlay(kind, marks) {
    this.layers[kind].replaceChildren(...marks.map((each) => mark(kind, each)));
  }

  // The row and the column under a pointer, which may lie off the board.
  pointAt(event) {
    const { left, top } = this.element.getBoundingClientRect();
    const offsets = [event.clientY - top - this.top, event.clientX - left - this.left];
    return offsets.map((offset) => Math.floor(offset / this.scale));
  }

  nearest([row, column]) {
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    return [within(row, this.height), within(column, this.width)];
  }

  cellAt(event) {
    const cell = this.pointAt(event);
    return sameCell(cell, this.nearest(cell)) ? cell : null;
  }

  // Labels keep their size on the screen. Where cells are small, only some are labelled.
  fit() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!this.width || !width) return;
    const [rowNames, columnNames] = ["r", "c"].map((prefix, axis) =>
      Array.from({ length: axis ? this.width : this.height }, (_, at) =>
        this.names ? (this.names[axis][at] ?? "") : prefix + at,
      ),
    );
    const widthOf = (names) => LETTER_WIDTH * Math.max(...names.map((name) => name.length)) + 4;
    const gutter = Math.max(GUTTER.left, widthOf(rowNames) + 4);
    const [across, down] = [width - gutter - 6, height - GUTTER.top - 6];
    this.scale = Math.min(across / this.width, down / this.height, LARGEST_CELL);
    this.left = gutter + (across - this.scale * this.width) / 2;
    this.top = GUTTER.top + (down - this.scale * this.height) / 2;
    this.cells.setAttribute(
      "transform",
      `translate(${this.left} ${this.top}) scale(${this.scale})`,
    );
    const every = (count, room) =>
      [...Array(count).keys()].filter((at) => at % Math.ceil(room / this.scale) === 0);
    const middle = (at) => (at + 0.5) * this.scale;
    this.ruler.replaceChildren(
      ...every(this.height, 13).map((r) =>
        svg(
          "text",
          { x: this.left - 4, y: this.top + middle(r) + 4, "text-anchor": "end" },
          rowNames[r],
        ),
      ),
      ...every(this.width, widthOf(columnNames)).map((c) =>
        svg(
          "text",
          { x: this.left + middle(c), y: this.top - 5, "text-anchor": "middle" },
          columnNames[c],
        ),
      ),
    );
  }
}
