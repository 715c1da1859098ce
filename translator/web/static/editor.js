// Playing and drawing on the board, by pointer and by keyboard.
import { Board } from "../shared/board.js";
import { byId } from "../shared/dom.js";
import { ahead, MOVES, sameCell } from "../shared/rules.js";
import { game } from "./game.js";

const ARROWS = { ArrowUp: "u", ArrowDown: "d", ArrowLeft: "l", ArrowRight: "r" };

export const board = new Board(byId("editor"), { grid: true });
let tool = "play";
let cursor = [1, 1];
let stroke = null;

export function chooseTool(name) {
  tool = name;
  for (const button of byId("tools").children) button.ariaPressed = button.dataset.tool === name;
  board.element.classList.toggle("drawing", name !== "play");
  byId("arrows").hidden = name !== "play";
  byId("size").hidden = name === "play";
  board.overlay("cursor", []);
  if (name !== "play") game.restart();
}

function moveCursor(cell) {
  if (game.rows[cell[0]]?.[cell[1]]) cursor = cell;
  board.overlay("cursor", [cursor]);
  board.element.dispatchEvent(new CustomEvent("point", { detail: cursor }));
}

function press(event) {
  const cell = board.cellAt(event);
  if (!cell) return;
  if (tool === "play") {
    const letter = Object.keys(MOVES).find(
      (each) => game.state.player && sameCell(ahead(game.state.player, each), cell),
    );
    if (letter) game.move(letter);
    return;
  }
  stroke = cell;
  board.element.setPointerCapture(event.pointerId);
  game.paint(cell, tool);
}

function drag(event) {
  const cell = board.cellAt(event);
  board.element.dispatchEvent(new CustomEvent("point", { detail: cell }));
  if (stroke && cell && !sameCell(stroke, cell)) {
    stroke = cell;
    game.paint(cell, tool, { undoable: false });
  }
}

function type(event) {
  const isElsewhere = event.target.closest(
    "textarea, select, input:not([type=checkbox]), dialog, #result, #code",
  );
  if (isElsewhere || event.altKey) return;
  const letter = ARROWS[event.key];
  if (event.key.toLowerCase() === "z") game.undo();
  else if (letter && tool === "play") game.move(letter);
  else if (letter) {
    board.element.focus();
    moveCursor(ahead(cursor, letter));
  } else if (" Enter".includes(event.key) && event.target === board.element && tool !== "play") {
    if (game.rows[cursor[0]]?.[cursor[1]]) game.paint(cursor, tool);
  } else return;
  event.preventDefault();
}

function redraw() {
  board.draw(game.rows);
  byId("row-count").value = board.height;
  byId("column-count").value = board.width;
}

export function setUpEditor() {
  const sizes = [byId("row-count"), byId("column-count")];
  for (const field of sizes) {
    field.onchange = () =>
      field.reportValidity() &&
      field.value &&
      game.resize(...sizes.map((each) => Number(each.value)));
  }
  byId("tools").onclick = ({ target }) => target.dataset.tool && chooseTool(target.dataset.tool);
  byId("arrows").onclick = ({ target }) => target.dataset.move && game.move(target.dataset.move);
  byId("undo").onclick = () => game.undo();
  byId("restart").onclick = () => game.restart();
  board.element.onpointerdown = press;
  board.element.onpointermove = drag;
  board.element.onlostpointercapture = () => {
    stroke = null;
  };
  document.addEventListener("keydown", type);
  game.addEventListener("drawn", redraw);
  game.addEventListener("changed", () => board.place(game.state));
  redraw();
  chooseTool("play");
}
