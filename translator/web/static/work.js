// The list of the user's documents, to open, rename, download or delete each.
import { byId, html } from "../shared/dom.js";
import { documents } from "./documents.js";
import { domains } from "./domains.js";
import { downloadDomain, downloadLevels } from "./downloads.js";
import { button, countOf } from "./page.js";
import { shelf } from "./shelf.js";

function rowOfDeleted({ id, name }) {
  const restore = () => {
    documents.restore(id);
    shelf.follow();
    list();
  };
  return html("li", { class: "controls note" }, button("Undo", restore), `${name} is deleted.`);
}

function rowOf({ id, kind, name }) {
  const isDomain = kind === "domain";
  const levels = () => Object.values(shelf.levelsOf(documents.get(id)));
  const rename = ({ target }) => {
    documents.change(documents.get(id), { name: target.value.trim() || name, followsName: false });
    shelf.follow();
  };
  const open = () => {
    byId("work").close();
    return isDomain ? domains.choose(id) : shelf.open(id);
  };
  const save = () => {
    const document = documents.get(id);
    if (isDomain) downloadDomain(document);
    else downloadLevels(document.name, levels(), shelf.headerOf(document));
  };
  const remove = ({ detail }) => {
    if (detail > 1) return; // the rows have moved under the second click of a double click
    documents.delete(id);
    if (shelf.document.id === id) shelf.open();
    if (domains.chosen.id === id) domains.choose();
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
  const all = documents.listWithDeleted();
  const rows = all.map((each) => (each.deletedId ? rowOfDeleted : rowOf)(each));
  const nothing = html(
    "li",
    { class: "note" },
    "Whatever you draw, play, open or edit is kept here.",
  );
  byId("work-list").replaceChildren(...(rows.length ? rows : [nothing]));
  byId("purge").hidden = !all.some((each) => each.deletedId);
}

export function setUpWork() {
  byId("show-work").onclick = () => {
    list();
    byId("work").showModal();
  };
  // The second click of a double click on Delete may land here, as the dialog changes its size.
  byId("purge").onclick = ({ detail }) => {
    if (detail < 2) documents.purge();
    list();
  };
  byId("save-level").onclick = () => downloadLevels(shelf.name, [shelf.level]);
  documents.addEventListener("elsewhere", list);
}
