// Choosing the level: from the user's documents, from a collection, or a new one.
import { byId, html } from "../shared/dom.js";
import { ask } from "./api.js";
import { documents } from "./documents.js";
import { board, chooseTool } from "./editor.js";
import { showError } from "./page.js";
import { shelf } from "./shelf.js";

const BLANK = ["#########", ...Array(6).fill("#       #"), "#########"];

// Whoever goes through a list with the arrow keys keeps the focus there.
let isKeyed = false;

export function startPlaying({ takesFocus = true } = {}) {
  showError("failure", null);
  chooseTool("play");
  if (takesFocus) board.element.focus({ preventScroll: true });
}

function add(name, rows) {
  byId("making").close();
  shelf.add(name, [{ name, rows }]);
  startPlaying();
}

function listDocuments() {
  const { all, document: open } = shelf;
  const option = ({ id, name }) => html("option", { value: id, selected: id === open.id }, name);
  const isListed = all.some(({ id }) => id === open.id); // another tab may have deleted it
  byId("documents").replaceChildren(...(isListed ? all : [open, ...all]).map(option));
}

function listLevels() {
  const levels = Object.entries(shelf.levelsOf(shelf.document));
  const option = ([value, { name }]) => html("option", { value }, name);
  byId("collection").replaceChildren(...levels.map(option));
  byId("collection").value = shelf.position;
  byId("collection").hidden = levels.length < 2;
  listDocuments();
}

// A level that has no drawing is passed over, so that the arrow keys can get beyond it.
function pick({ target }) {
  const levels = shelf.levelsOf(shelf.document);
  const isBack = Number(target.value) < Number(shelf.position);
  const beyond = Object.keys(levels).filter((at) =>
    isBack ? Number(at) <= Number(target.value) : Number(at) >= Number(target.value),
  );
  const { rows, error } = levels[target.value];
  const next = (isBack ? beyond.reverse() : beyond).find((at) => levels[at].rows);
  shelf.open(shelf.document.id, next ?? shelf.position);
  startPlaying({ takesFocus: !isKeyed });
  if (!rows) showError("failure", { message: error });
}

export function setUpSources() {
  shelf.addEventListener("opened", listLevels);
  documents.addEventListener("changed", listDocuments);
  for (const list of [byId("documents"), byId("collection")])
    list.onkeydown = list.onpointerdown = ({ type }) => {
      isKeyed = type === "keydown";
    };
  byId("collection").onchange = pick;
  byId("documents").onchange = ({ target }) => {
    shelf.open(target.value);
    startPlaying({ takesFocus: !isKeyed });
  };
  byId("new").onclick = () => byId("making").showModal();
  byId("blank").onclick = () => {
    add("Drawing", BLANK);
    chooseTool("wall");
  };
  byId("generate").onclick = () => {
    const boxes = byId("box-count").valueAsNumber;
    if (!byId("box-count").reportValidity()) return;
    const fail = (error) => {
      byId("making").close();
      showError("failure", error);
    };
    const size = Math.min(20, 6 + boxes);
    ask("generate", { size, boxes }).then(({ rows }) => add("Generated", rows), fail);
  };
  listLevels();
}
