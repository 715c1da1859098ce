// The board on the bench: playing and drawing on it, by pointer and by keyboard.
import { Board } from "../shared/board.js";
import { byId } from "../shared/dom.js";
import { ahead } from "../shared/rules.js";
import { domains } from "./domains.js";
import { cellsBetween } from "./drawing.js";
import { game } from "./game.js";
import { moveByOwnRules } from "./own-play.js";
import { shelf } from "./shelf.js";
import { recall, remember } from "./storage.js";
import { subject } from "./subject.js";
import { view } from "./view.js";

const ARROWS = { ArrowUp: "u", ArrowDown: "d", ArrowLeft: "l", ArrowRight: "r" };
const IN_THIS_TAB = { version: 2, area: "sessionStorage" };

// Its element fires "point" and "pin", each with a cell or null.
export const board = new Board(byId("editor"), { grid: true });
let tool = "play";
let cursor = null;
let stroke = null;
let drawn = "";

const tell = (kind, cell) => board.element.dispatchEvent(new CustomEvent(kind, { detail: cell }));

export function chooseTool(name) {
  tool = name;
  remember("tool", name, IN_THIS_TAB);
  for (const button of byId("tools").children) button.ariaPressed = button.dataset.tool === name;
  board.element.classList.toggle("drawing", name !== "play");
  byId("arrows").hidden = byId("restart").hidden = name !== "play";
  byId("size").hidden = name === "play";
  placeCursor(null);
  if (name !== "play") game.seek(0);
  show();
}

function placeCursor(cell) {
  cursor = cell && board.nearest(cell);
  board.overlay("cursor", cursor ? [cursor] : []);
}

function move(letter) {
  if (cursor) tell("point", null);
  placeCursor(null);
  if (domains.hasOwnRules) moveByOwnRules(letter);
  else game.move(letter);
}

function undo() {
  if (tool === "play") game.seek(game.played - 1);
  else game.travel("earlier", "undone");
}

function redo() {
  if (tool === "play") game.seek(game.played + 1);
  else game.travel("undone", "earlier");
}

function press(event) {
  if (event.button !== 0 || event.ctrlKey) return; // on a Mac, that is a right click too
  const cell = board.cellAt(event);
  if (tool === "play" || !cell) return tell("pin", cell);
  board.element.setPointerCapture(event.pointerId);
  stroke = { cell, hasDrawn: game.paint([cell], tool) };
}

function drag(event) {
  tell("point", board.cellAt(event));
  if (!stroke) return;
  // A quick pointer skips cells, and may leave the board.
  const cells = cellsBetween(stroke.cell, board.nearest(board.pointAt(event)));
  stroke.cell = cells.at(-1) ?? stroke.cell;
  if (game.paint(cells, tool, { isNewStroke: !stroke.hasDrawn })) stroke.hasDrawn = true;
}

function typeAtCursor(key, letter) {
  const here = cursor ?? (tool === "play" ? board.player : null) ?? [1, 1];
  placeCursor(letter ? ahead(here, letter) : here);
  board.element.focus({ preventScroll: true });
  if (letter) tell("point", cursor);
  else if (key === "p" || tool === "play") tell("pin", cursor);
  else game.paint([cursor], tool);
}

function type(event) {
  const isElsewhere = event.target.closest(
    "textarea, select, input:not([type=checkbox]), dialog, #code, #race",
  );
  if (isElsewhere || event.altKey) return;
  const [letter, key] = [ARROWS[event.key], event.key.toLowerCase()];
  const isPlain = !event.ctrlKey && !event.metaKey;
  const isOnBoard = [" ", "enter"].includes(key) && event.target === board.element;
  if (key === "y" || (key === "z" && event.shiftKey)) redo();
  else if (key === "z") undo();
  else if (key === "escape") tell("pin", null);
  else if (letter && tool === "play" && !event.shiftKey) move(letter);
  else if (letter || isOnBoard || (key === "p" && isPlain)) typeAtCursor(key, letter);
  else return;
  event.preventDefault();
}

// By own rules, only the server knows where the pieces are. Until it answers, they stay.
function showPieces() {
  const { play } = domains.hasOwnRules ? view.unless("level", "game") : {};
  const state = play?.state ?? game.state;
  const extra = Math.max(0, state.boxes.length - game.state.boxes.length);
  const picture = [game.rows, play?.ownTargets ?? [], extra];
  if (drawn !== JSON.stringify(picture)) board.draw(...picture);
  drawn = JSON.stringify(picture);
  board.place(state);
  if (cursor) placeCursor(cursor);
}

function showOverlays() {
  const { dead = [], noBoard } = view.unless("level", "game");
  const { order = [], legend, deadlock, levelFault } = view.unless("level", "position", "game");
  board.overlay("dead", byId("show-dead").checked ? dead : []);
  board.overlay("order", byId("show-order").checked ? order : []);
  board.overlay("blamed", levelFault?.cells ?? deadlock?.cells ?? []);
  board.label(view.unless("level", "domain").facts?.ruler);
  board.element.classList.toggle("unread", Boolean(noBoard) && subject.isGiven);
  byId("overlays").hidden = domains.hasOwnRules;
  byId("legend").hidden = domains.hasOwnRules || !byId("show-order").checked;
  byId("legend").textContent = legend ?? byId("legend").textContent;
}

function show() {
  if (tool !== "play" && game.played) return chooseTool("play"); // as after a move in another tab
  showPieces();
  showOverlays();
  const { earlier = [], undone = [] } = shelf.level;
  const counts = [game.played, game.record.steps.length - game.played];
  const [back, forth] = tool === "play" ? counts : [earlier.length, undone.length];
  [byId("undo").disabled, byId("restart").disabled, byId("redo").disabled] = [!back, !back, !forth];
  byId("revert").hidden = !game.canRevert;
}

function showSize() {
  byId("row-count").value = game.rows.length;
  byId("column-count").value = game.rows[0].length;
}

export function setUpEditor() {
  const [rows, columns] = [byId("row-count"), byId("column-count")];
  rows.onchange = () => rows.reportValidity() && game.resize(rows.valueAsNumber, board.width);
  columns.onchange = () =>
    columns.reportValidity() && game.resize(board.height, columns.valueAsNumber);
  byId("tools").onclick = ({ target }) => target.dataset.tool && chooseTool(target.dataset.tool);
  byId("arrows").onclick = ({ target }) => target.dataset.move && move(target.dataset.move);
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("restart").onclick = () => game.seek(0);
  byId("revert").onclick = () => game.revert();
  byId("show-dead").onchange = showOverlays;
  board.element.onpointerdown = press;
  board.element.onpointermove = drag;
  board.element.onlostpointercapture = () => {
    stroke = null;
  };
  document.addEventListener("keydown", type);
  game.addEventListener("drawn", showSize);
  for (const source of [game, view]) source.addEventListener("changed", show);
  showSize();
  chooseTool(game.played ? "play" : recall("tool", "play", IN_THIS_TAB));
}
