// The list of the user's documents, to open, rename, download or delete each.
import { byId, html } from "../shared/dom.js";
import { documents } from "./documents.js";
import { chooseDomain, openDomain } from "./domains.js";
import { downloadDomain, downloadLevels } from "./downloads.js";
import { countOf } from "./page.js";
import { shelf } from "./shelf.js";

function rowOf({ id, kind, name }) {
  const isDomain = kind === "domain";
  const levels = () => Object.values(shelf.levelsOf(documents.get(id)));
  const button = (text, onclick) => html("button", { type: "button", onclick }, text);
  const rename = ({ target }) => {
    documents.change(documents.get(id), { name: target.value.trim() || name });
    shelf.follow();
  };
  const open = () => {
    byId("work").close();
    return isDomain ? chooseDomain(id) : shelf.open(id);
  };
  const save = () =>
    isDomain ? downloadDomain(documents.get(id)) : downloadLevels(documents.get(id).name, levels());
  const remove = ({ target }) => {
    if (target.textContent === "Delete") return target.replaceChildren("Delete for good");
    documents.delete(id);
    if (shelf.document.id === id) shelf.open();
    if (openDomain().id === id) chooseDomain();
    list();
  };
  return html(
    "li",
    { class: "controls" },
    html("input", {
      type: "text",
      value: name,
      maxlength: 80,
      "aria-label": "Name",
      onchange: rename,
    }),
    html("span", { class: "note" }, isDomain ? "a domain" : countOf(levels().length, "level")),
    button("Open", open),
    button("Download", save),
    button("Delete", remove),
  );
}

function list() {
  const rows = documents.list().map(rowOf);
  const nothing = html(
    "li",
    { class: "note" },
    "Whatever you draw, play, open or edit is kept here.",
  );
  byId("work-list").replaceChildren(...(rows.length ? rows : [nothing]));
}

export function setUpWork() {
  byId("show-work").onclick = () => {
    list();
    byId("work").showModal();
  };
  byId("close-work").onclick = () => byId("work").close();
  byId("save-level").onclick = () => downloadLevels(shelf.name, [shelf.level]);
  documents.addEventListener("elsewhere", list);
}
