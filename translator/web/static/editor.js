// Playing and drawing on the board, by pointer and by keyboard.
import { Board } from "../shared/board.js";
import { byId } from "../shared/dom.js";
import { ahead } from "../shared/rules.js";
import { cellsBetween } from "./drawing.js";
import { game } from "./game.js";

const ARROWS = { ArrowUp: "u", ArrowDown: "d", ArrowLeft: "l", ArrowRight: "r" };

// Its element fires "point" and "pin", each with a cell or null.
export const board = new Board(byId("editor"), { grid: true });
let tool = "play";
let cursor = null;
let stroke = null;

const tell = (kind, cell) => board.element.dispatchEvent(new CustomEvent(kind, { detail: cell }));

export function chooseTool(name) {
  tool = name;
  for (const button of byId("tools").children) button.ariaPressed = button.dataset.tool === name;
  board.element.classList.toggle("drawing", name !== "play");
  byId("arrows").hidden = byId("restart").hidden = name !== "play";
  byId("size").hidden = name === "play";
  board.overlay("cursor", []);
  if (name !== "play") game.seek(0);
}

function placeCursor(cell) {
  cursor = board.nearest(cell);
  board.overlay("cursor", tool === "play" ? [] : [cursor]);
}

function undo() {
  if (tool === "play") game.seek(game.moves.length - 1);
  else game.travel("earlier", "undone");
}

function redo() {
  if (tool === "play") game.seek(game.moves.length + 1);
  else game.travel("undone", "earlier");
}

function press(event) {
  const cell = board.cellAt(event);
  if (tool === "play" || !cell) return tell("pin", cell);
  stroke = cell;
  board.element.setPointerCapture(event.pointerId);
  game.paint([cell], tool);
}

function drag(event) {
  tell("point", board.cellAt(event));
  if (!stroke) return;
  // A quick pointer skips cells, and may leave the board.
  const cells = cellsBetween(stroke, board.nearest(board.pointAt(event)));
  stroke = cells.at(-1) ?? stroke;
  if (cells.length) game.paint(cells, tool, { isNewStroke: false });
}

function type(event) {
  const isElsewhere = event.target.closest(
    "textarea, select, input:not([type=checkbox]), dialog, #result, #code",
  );
  if (isElsewhere || event.altKey) return;
  const [letter, key] = [ARROWS[event.key], event.key.toLowerCase()];
  if (key === "y" || (key === "z" && event.shiftKey)) redo();
  else if (key === "z") undo();
  else if (key === "escape") tell("pin", null);
  else if (letter && tool === "play") game.move(letter);
  else if (letter) {
    board.element.focus();
    placeCursor(ahead(cursor ?? [1, 1], letter));
    tell("point", cursor);
  } else if ([" ", "enter"].includes(key) && event.target === board.element && tool !== "play") {
    placeCursor(cursor ?? [1, 1]);
    game.paint([cursor], tool);
  } else return;
  event.preventDefault();
}

function redraw() {
  board.draw(game.rows);
  if (cursor) placeCursor(cursor);
  byId("row-count").value = board.height;
  byId("column-count").value = board.width;
}

export function setUpEditor() {
  const [rows, columns] = [byId("row-count"), byId("column-count")];
  rows.onchange = () => rows.reportValidity() && game.resize(rows.valueAsNumber, board.width);
  columns.onchange = () =>
    columns.reportValidity() && game.resize(board.height, columns.valueAsNumber);
  byId("tools").onclick = ({ target }) => target.dataset.tool && chooseTool(target.dataset.tool);
  byId("arrows").onclick = ({ target }) => target.dataset.move && game.move(target.dataset.move);
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("restart").onclick = () => game.seek(0);
  board.element.onpointerdown = press;
  board.element.onpointermove = drag;
  board.element.onlostpointercapture = () => {
    stroke = null;
  };
  document.addEventListener("keydown", type);
  game.addEventListener("drawn", redraw);
  game.addEventListener("changed", () => board.place(game.state));
  chooseTool("play");
}
