// Which domain is on the bench: one of ours, the example, or one of the user's documents.
// Ours never change. Typing in one makes a new document.
import { byId, html } from "../shared/dom.js";
import { documents } from "./documents.js";
import { NumberedEditor } from "./numbered-editor.js";
import { recall, recallChoice, rememberChoice } from "./storage.js";

// It fires "changed".
export const domains = new EventTarget();
const editors = {
  text: new NumberedEditor(byId("domain-text")),
  second: new NumberedEditor(byId("template-text")),
};
let ours = [];
let chosen = null;

export function secondKind(second) {
  return /\{[{%]/.test(second) ? "template" : "example";
}

export function openDomain() {
  return chosen;
}

export function domainName() {
  return chosen.name;
}

// As the server takes it.
export function chosenDomain() {
  const { isShipped, id, text, second = "" } = chosen;
  return isShipped ? id : { text, [secondKind(second)]: second };
}

export function markLineOf(message = "") {
  const [, part, line] = message.match(/your (domain|example|template), line (\d+)/) ?? [];
  editors.text.mark(part === "domain" ? Number(line) : null);
  editors.second.mark(part && part !== "domain" ? Number(line) : null);
}

export function chooseDomain(id) {
  use(documents.get(id) ?? ours.find((each) => each.id === id) ?? ours[0]);
}

function use(domain) {
  chosen = domain;
  editors.text.text = domain.text;
  editors.second.text = domain.second ?? "";
  rememberChoice("domain", domain.id);
  list();
  domains.dispatchEvent(new Event("changed"));
}

function list() {
  const option = ({ id, name }) => html("option", { value: id, selected: id === chosen.id }, name);
  const own = documents.list("domain");
  if (chosen.kind && !documents.get(chosen.id)) own.push(chosen); // another tab has deleted it
  byId("domain").replaceChildren(...ours.map(option));
  if (own.length) byId("domain").append(html("optgroup", { label: "Your own" }, own.map(option)));
}

function edited() {
  const texts = { text: editors.text.text, second: editors.second.text };
  const copy = { kind: "domain", name: `my ${chosen.name.split(" ")[0]}`, ...texts };
  use(chosen.kind ? documents.change(chosen, texts) : documents.add(copy));
}

export function setUpDomains(shipped, example) {
  const name = "directions (an example)";
  ours = Object.entries(shipped).map(([id, text]) => ({ id, name: id, text, isShipped: true }));
  ours.push({ id: name, name, text: example.text, second: example.template });
  byId("domain").onchange = ({ target }) => chooseDomain(target.value);
  byId("domain-text").oninput = byId("template-text").oninput = edited;
  const earlier =
    recall("domain") === "your own" ? documents.migrated.domain?.id : recall("domain");
  chooseDomain(recallChoice("domain") ?? earlier);
  documents.addEventListener("changed", () => {
    const latest = documents.get(chosen.id);
    if (latest?.saved > chosen.saved) use(latest);
    else list();
  });
}
