// PDDL in colour.
import { html } from "../shared/dom.js";

const MOST_CHARACTERS = 200_000;
const KINDS = [
  ["keyword", /^(:|(define|and|or|not|when|forall|exists|imply|increase)$)/i],
  ["variable", /^\?/],
];

function words(text) {
  return text.split(/([\s()]+)/).map((word, at, all) => {
    const kind =
      KINDS.find(([, pattern]) => pattern.test(word))?.[0] ??
      (all[at - 1]?.endsWith("(") && "head");
    return kind && word ? html("span", { class: kind }, word) : word;
  });
}

// Each atom that `facts` has, as the server spells it, becomes an element to point at.
export function highlighted(text, facts = new Map()) {
  const shown = document.createDocumentFragment();
  for (const part of text.slice(0, MOST_CHARACTERS).split(/(;.*|\([^():;]*\))/)) {
    const atom = `(${part.slice(1, -1).trim().split(/\s+/).join(" ").toLowerCase()})`;
    if (part.startsWith(";")) shown.append(html("span", { class: "comment" }, part));
    else if (facts.has(atom))
      shown.append(html("span", { class: "fact", "data-atom": atom }, words(part)));
    else for (const word of words(part)) shown.append(word);
  }
  if (text.length > MOST_CHARACTERS) shown.append("\n… The download has the rest.");
  return shown;
}
