// Which domain is on the bench: one of ours, the example, or the user's own.
import { byId, html } from "../shared/dom.js";
import { ask, recall, remember } from "./api.js";

const OWN = "your own";

// It fires "changed".
export const domains = new EventTarget();
let texts = {};

export function domainText() {
  return byId("domain-text").value;
}

// As the server takes it.
export function chosenDomain() {
  const name = byId("domain").value;
  const second = byId("template-text").value;
  const kind = /\{[{%]/.test(second) ? "template" : "example";
  return texts[name].isShipped ? name : { text: domainText(), [kind]: second };
}

function choose(name) {
  byId("domain").value = name;
  byId("domain-text").value = texts[name].text;
  byId("template-text").value = texts[name].template ?? "";
  announce();
}

function announce() {
  remember("domain", byId("domain").value);
  byId("verdict").hidden = true;
  domains.dispatchEvent(new Event("changed"));
}

function edited() {
  texts[OWN] = { text: domainText(), template: byId("template-text").value };
  remember("own domain", texts[OWN]);
  byId("domain").value = OWN;
  announce();
}

async function check() {
  const verdict = Object.assign(byId("verdict"), {
    hidden: false,
    className: "card",
    textContent: "Checking…",
  });
  const { passed, text } = await ask("check", { domain: chosenDomain() }).catch((error) => ({
    text: error.message,
  }));
  verdict.textContent = text;
  verdict.classList.add(passed ? "good" : "bad");
}

export function setUpDomains(shipped, example) {
  texts = Object.fromEntries(
    Object.entries(shipped).map(([name, text]) => [name, { text, isShipped: true }]),
  );
  Object.assign(texts, {
    "directions (an example)": example,
    [OWN]: recall("own domain", { text: shipped.step }),
  });
  byId("domain").append(...Object.keys(texts).map((name) => html("option", {}, name)));
  byId("domain").onchange = ({ target }) => choose(target.value);
  byId("domain-text").oninput = byId("template-text").oninput = edited;
  byId("check").onclick = check;
  choose(recall("domain") in texts ? recall("domain") : "step");
}
