// Where levels come from: a collection, the clipboard, a file, the generator, or a blank room.
import { byId, html } from "../shared/dom.js";
import { ask } from "./api.js";
import { documents } from "./documents.js";
import { board, chooseTool } from "./editor.js";
import { showError } from "./page.js";
import { asLevel, shelf } from "./shelf.js";

const LARGEST_FILE = 1_400_000;
const BLANK = ["#########", ...Array(6).fill("#       #"), "#########"];

function play() {
  showError("failure", null);
  chooseTool("play");
  board.element.focus({ preventScroll: true });
}

function add(name, levels) {
  shelf.add(name, levels);
  play();
}

function listDocuments() {
  const all = shelf.all.filter(({ id }) => id !== shelf.document.id);
  const option = ({ id, name }) => html("option", { value: id }, name);
  byId("documents").replaceChildren(option(shelf.document), ...all.map(option));
  byId("documents").hidden = !all.length;
}

function listLevels() {
  const levels = Object.entries(shelf.levelsOf(shelf.document));
  const option = ([value, { name }]) => html("option", { value }, name);
  byId("collection").replaceChildren(...levels.map(option));
  byId("collection").value = shelf.position;
  byId("collection").hidden = levels.length < 2;
  listDocuments();
}

function pick({ target }) {
  const { rows, error } = shelf.levelsOf(shelf.document)[target.value];
  if (!rows) {
    target.value = shelf.position;
    return showError("failure", { message: error });
  }
  shelf.open(shelf.document.id, target.value);
  play();
}

async function read(name, blob) {
  if (blob.size > LARGEST_FILE)
    throw new Error(`${name} is past the limit of 1.4 MB here. Name it to \`sokoban-pddl serve\`.`);
  const content = btoa(
    Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(
      "",
    ),
  );
  const { levels: found, count } = await ask("read", {
    name: name.slice(0, 200),
    content,
    symbols: byId("symbols").value,
  });
  const levels = found.map(asLevel);
  if (!levels.some(({ rows }) => rows)) throw new Error(levels[0].error);
  byId("pasting").close();
  add(name, levels);
  if (count > levels.length)
    showError("failure", {
      message: `Only the first ${levels.length} of its ${count} levels are listed.`,
    });
}

export function setUpSources(levels) {
  const fail = (error) => showError("failure", error);
  shelf.addEventListener("opened", listLevels);
  shelf.setUp(levels);
  documents.addEventListener("changed", listDocuments);
  byId("collection").onchange = pick;
  byId("documents").onchange = ({ target }) => {
    shelf.open(target.value);
    play();
  };
  byId("blank").onclick = () => {
    add("Drawing", [{ name: "Drawing", rows: BLANK }]);
    chooseTool("wall");
  };
  byId("generate").onclick = () => {
    const boxes = byId("box-count").valueAsNumber;
    if (!byId("box-count").reportValidity()) return;
    const use = ({ rows }) => add("Generated", [{ name: "Generated", rows }]);
    ask("generate", { size: Math.min(20, 6 + boxes), boxes }).then(use, fail);
  };
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    if (target.files[0]) await read(target.files[0].name, target.files[0]).catch(fail);
    target.value = "";
  };
  byId("paste").onclick = () => {
    showError("paste-error", null);
    byId("pasting").showModal();
  };
  byId("cancel-paste").onclick = () => byId("pasting").close();
  byId("use-pasted").onclick = () =>
    read("Pasted", new Blob([byId("pasted").value])).catch((error) =>
      showError("paste-error", error),
    );
}
