// Which rules are on the bench: one of our domains, an example, or one of the user's documents.
// Ours never change. Typing in one makes a new document.
import { byId, html } from "../shared/dom.js";
import { documents } from "./documents.js";
import { recall, recallChoice, remember, rememberChoice } from "./storage.js";

export function secondKind(second = "") {
  return /\{[{%]/.test(second.replace(/;.*/g, "")) ? "template" : "example";
}

// Returns the name after `keyword`, as in (domain NAME), (:domain NAME) or (problem NAME).
export function nameIn(text, keyword) {
  return text.replace(/;.*/g, "").match(new RegExp(`\\(\\s*${keyword}\\s+([^\\s()]+)`, "i"))?.[1];
}

// It fires "changed", and before that "copied", with the old ID, when one of ours is edited.
class Domains extends EventTarget {
  ours = [];
  ownRules = recall("own rules", {}, { version: 2 });

  // As the server takes them.
  get files() {
    const { isBuiltIn, id, text, second = "" } = this.chosen;
    return isBuiltIn ? id : { text, [secondKind(second)]: second };
  }

  get hasProblem() {
    const { second } = this.chosen;
    return Boolean(second?.trim()) && secondKind(second) === "example";
  }

  // Whether the chosen PDDL is the game, in place of Sokoban.
  get hasOwnRules() {
    const { id, isBuiltIn, isVariant = false } = this.chosen;
    return !isBuiltIn && (this.ownRules[id] ?? isVariant);
  }

  set hasOwnRules(isOn) {
    this.markOwnRules(this.chosen.id, isOn);
    this.use(this.chosen);
  }

  markOwnRules(id, isOn) {
    this.ownRules[id] = isOn;
    remember(
      "own rules",
      { ...recall("own rules", {}, { version: 2 }), [id]: isOn },
      { version: 2 },
    );
  }

  choose(id) {
    this.use(documents.get(id) ?? this.ours.find((each) => each.id === id) ?? this.ours[0]);
  }

  use(domain) {
    this.chosen = domain;
    rememberChoice("domain", domain.id);
    this.list();
    this.dispatchEvent(new Event("changed"));
  }

  // A document follows the name in its text, until the user gives it one.
  add(content) {
    const name = nameIn(content.text, "domain") ?? nameIn(content.second ?? "", ":domain");
    this.use(
      documents.add({ kind: "domain", name: name ?? "domain", followsName: true, ...content }),
    );
  }

  // `changes` has a new `text` or `second`, or both.
  edit(changes) {
    const { chosen } = this;
    const [before, name] = [chosen.text, changes.text ?? ""].map((text) => nameIn(text, "domain"));
    const newName = name !== before && name;
    if (chosen.kind) {
      const renamed = chosen.followsName &&
        newName && { name: documents.freeName({ ...chosen, name }) };
      return this.use(documents.change(chosen, { ...changes, ...renamed }));
    }
    const { text, second = "" } = { ...chosen, ...changes };
    const content = {
      ...changes,
      text,
      second,
      name: newName || `my ${chosen.name.split(" ")[0]}`,
    };
    const copy = documents.add({ kind: "domain", followsName: true, ...content });
    this.markOwnRules(copy.id, this.hasOwnRules);
    this.chosen = copy;
    this.dispatchEvent(new CustomEvent("copied", { detail: chosen.id }));
    this.use(copy);
  }

  list() {
    const { chosen } = this;
    const option = ({ id, name }) =>
      html("option", { value: id, selected: id === chosen.id }, name);
    const own = documents.list("domain");
    if (chosen.kind && !documents.get(chosen.id)) own.push(chosen); // another tab has deleted it
    byId("domain").replaceChildren(...this.ours.map(option));
    if (own.length) byId("domain").append(html("optgroup", { label: "Your own" }, own.map(option)));
    byId("own-rules-choice").hidden = Boolean(chosen.isBuiltIn);
    byId("own-rules").checked = this.hasOwnRules;
  }
}

export const domains = new Domains();

export function setUpDomains(builtIn, examples) {
  domains.ours = [
    ...Object.entries(builtIn).map(([id, text]) => ({ id, name: id, text, isBuiltIn: true })),
    ...examples.map((example) => ({ ...example, id: example.name })),
  ];
  byId("domain").onchange = ({ target }) => domains.choose(target.value);
  byId("own-rules").onchange = ({ target }) => {
    domains.hasOwnRules = target.checked;
  };
  const earlier =
    recall("domain") === "your own" ? documents.migrated.domain?.id : recall("domain");
  domains.choose(recallChoice("domain") ?? earlier);
  documents.addEventListener("changed", () => {
    const latest = documents.get(domains.chosen.id);
    if (latest?.saved > domains.chosen.saved) domains.use(latest);
    else domains.list();
  });
}
