// Where levels come from: a collection, the clipboard, a file, the generator, or a blank room.
import { byId, html } from "../shared/dom.js";
import { ask, showError } from "./api.js";
import { chooseTool } from "./editor.js";
import { game } from "./game.js";

const LARGEST_FILE = 1_400_000;
const BLANK = ["#########", ...Array(6).fill("#       #"), "#########"];

function use(rows) {
  showError("failure", null);
  game.load(rows);
  chooseTool("play");
}

function offer(levels, { pickFirst }) {
  const list = byId("collection");
  const heading = html("option", { disabled: true, selected: true }, "Pick a level");
  list.replaceChildren(heading, ...levels.map(({ name }) => html("option", {}, name)));
  list.hidden = !levels.length;
  list.onchange = () => {
    const { rows, error } = levels[list.selectedIndex - 1];
    if (rows) use(rows);
    else showError("failure", { message: error });
  };
  if (pickFirst && levels.length) {
    list.selectedIndex = 1;
    list.onchange();
  }
}

async function read(name, blob) {
  if (blob.size > LARGEST_FILE)
    throw new Error(`${name} is past the limit of 1.4 MB here. Name it to \`sokoban-pddl serve\`.`);
  const content = btoa(
    Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(
      "",
    ),
  );
  const { levels, count } = await ask("read", {
    name: name.slice(0, 200),
    content,
    symbols: byId("symbols").value,
  });
  if (!levels.some(({ rows }) => rows)) throw new Error(levels[0].error);
  offer(levels, { pickFirst: true });
  if (count > levels.length)
    throw new Error(`Only the first ${levels.length} of its ${count} levels are listed.`);
}

export function setUpSources(levels) {
  const fail = (error) => showError("failure", error);
  offer(levels, { pickFirst: game.isNew });
  byId("blank").onclick = () => {
    use(BLANK);
    chooseTool("wall");
  };
  byId("generate").onclick = () => {
    const boxes = Number(byId("box-count").value);
    ask("generate", { size: Math.min(20, 6 + boxes), boxes }).then(({ rows }) => use(rows), fail);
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
    read("The text", new Blob([byId("pasted").value])).then(
      () => byId("pasting").close(),
      (error) => showError("paste-error", error),
    );
}
