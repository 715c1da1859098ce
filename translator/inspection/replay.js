"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const board = byId("board");
const DIRECTIONS = { 1: ["up", -1, 0], 2: ["down", 1, 0], 3: ["left", 0, -1], 4: ["right", 0, 1] };
const targets = new Set(data.targets.map(String));
const last = data.actions.length;

function shape(parent, name, attributes) {
  const element = document.createElementNS(board.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

function span(text) {
  return Object.assign(document.createElement("span"), { textContent: text });
}

function drawBoard() {
  const [height, width] = data.shape;
  board.setAttribute("viewBox", `-0.7 -0.5 ${width + 0.8} ${height + 0.6}`);
  for (const [kind, cells] of [["floor", data.floor], ["wall", data.walls]]) {
    for (const [y, x] of cells) shape(board, "rect", { class: kind, x, y, width: 1, height: 1 });
  }
  for (const [y, x] of data.dead) {
    const d = `M${x + 0.06} ${y + 0.06}h.88v.88h-.88zm.32 .32l.24 .24m0 -.24l-.24 .24`;
    shape(board, "path", { class: "dead", d });
  }
  for (const [y, x] of data.targets) {
    shape(board, "circle", { class: "target", cx: x + 0.5, cy: y + 0.5, r: 0.15 });
  }
  for (let y = 0; y < height; y++) shape(board, "text", { x: -0.35, y: y + 0.6 }).append(`r${y}`);
  for (let x = 0; x < width; x++) shape(board, "text", { x: x + 0.5, y: -0.15 }).append(`c${x}`);
}

function drawPieces() {
  const boxes = data.boxes.map(() => {
    const box = shape(board, "g", { class: "box" });
    shape(box, "rect", { x: 0.12, y: 0.12, width: 0.76, height: 0.76, rx: 0.08 });
    shape(box, "path", { d: "M.31 .31L.69 .69M.69 .31L.31 .69" });
    return box;
  });
  const player = shape(board, "g", { class: "player" });
  shape(player, "circle", { class: "ring", cx: 0.5, cy: 0.5, r: 0.41 });
  shape(player, "circle", { cx: 0.5, cy: 0.5, r: 0.33 });
  for (const cx of [0.38, 0.62]) shape(player, "circle", { class: "eye", cx, cy: 0.44, r: 0.065 });
  return [player, ...boxes];
}

// For each number of moves made, the cells of the player and then of each box.
function playOut() {
  const states = [[data.player, ...data.boxes]];
  for (const action of data.actions) {
    const [, down, right] = DIRECTIONS[action];
    const ahead = ([row, column]) => [row + down, column + right];
    const [player, ...boxes] = states.at(-1);
    const [row, column] = ahead(player);
    const pushed = boxes.map((box) => (box[0] === row && box[1] === column ? ahead(box) : box));
    states.push([[row, column], ...pushed]);
  }
  return states;
}

function listPlan() {
  const stepOfMove = [];
  data.plan.forEach(([action, from, to, adds, deletes], index) => {
    const item = byId("plan").appendChild(document.createElement("li"));
    const ids = data.actions.slice(from, to);
    const label = ids.length > 6 ? `… ${ids.slice(-6).join(" ")}` : ids.join(" ");
    item.append(span(index + 1), span(action), span(label));
    item.onclick = () => seek(to);
    for (let move = from + 1; move <= to; move++) stepOfMove[move] = { item, action, adds, deletes };
  });
  return stepOfMove;
}

drawBoard();
const pieces = drawPieces();
const states = playOut();
const stepOfMove = listPlan();
let position = 0;
let timer = null;

function show(move) {
  stepOfMove[position]?.item.removeAttribute("aria-current");
  position = Math.max(0, Math.min(last, move));
  states[position].forEach((cell, index) => {
    pieces[index].style.transform = `translate(${cell[1]}px, ${cell[0]}px)`;
    pieces[index].classList.toggle("home", targets.has(String(cell)));
  });
  byId("scrub").value = position;
  byId("position").value = `${position} / ${last}`;

  const step = stepOfMove[position];
  const id = data.actions[position - 1];
  byId("action").textContent = step?.action ?? (position ? "(a walk)" : "The initial state");
  byId("action-id").textContent = id ? `${id} (${DIRECTIONS[id][0]})` : "";
  for (const list of ["adds", "deletes"]) byId(list).replaceChildren(...(step?.[list] ?? []).map(span));
  step?.item.setAttribute("aria-current", "step");
  if (step) byId("plan").scrollTop = step.item.offsetTop - byId("plan").clientHeight / 2;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function seek(move) {
  pause();
  show(move);
}

function advance() {
  show(position + 1);
  if (position < last) timer = setTimeout(advance, byId("speed").value);
  else pause();
}

function togglePlay() {
  if (timer) return pause();
  if (position === last) show(0);
  byId("play").textContent = "Pause";
  timer = setTimeout(advance, position ? 0 : byId("speed").value);
}

byId("scrub").max = last;
byId("scrub").oninput = (event) => seek(Number(event.target.value));
byId("first").onclick = () => seek(0);
byId("back").onclick = () => seek(position - 1);
byId("play").onclick = togglePlay;
byId("next").onclick = () => seek(position + 1);
byId("last").onclick = () => seek(last);
byId("dead").onchange = (event) => board.classList.toggle("show-dead", event.target.checked);

const KEYS = { " ": "play", ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", d: "dead", D: "dead" };
document.onkeydown = (event) => {
  const isForControl = event.key === " " && event.target.matches("select, #dead");
  if (!KEYS[event.key] || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  byId(KEYS[event.key]).click();
};
show(0);
