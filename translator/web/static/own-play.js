// Playing by the user's own rules. The server says which actions apply, and what each does.
import { byId, html } from "../shared/dom.js";
import { domains } from "./domains.js";
import { game } from "./game.js";
import { view } from "./view.js";

// The keys that were pressed while the server was still answering.
const waiting = [];

function act(name) {
  game.take(name, view.current.play.applied);
}

export function moveByOwnRules(key) {
  waiting.push(key);
  takeWaitingKeys();
}

function takeWaitingKeys() {
  while (view.isCurrent && waiting.length) {
    const { byKey, isWon } = view.current.play ?? {};
    const key = waiting.shift();
    if (byKey?.[key] && !isWon) act(byKey[key]);
  }
}

function listActions() {
  const { actions } = view.current.play ?? {};
  byId("acting").hidden = !domains.hasOwnRules;
  byId("act").disabled = !actions?.length;
  if (!view.isCurrent) return;
  const options = (actions ?? []).map((name) => html("option", {}, name));
  byId("actions").replaceChildren(
    ...(options.length ? options : [html("option", {}, "No action")]),
  );
}

export function setUpOwnPlay() {
  byId("act").onclick = () => act(byId("actions").value);
  game.addEventListener("drawn", () => waiting.splice(0));
  view.addEventListener("changed", listActions);
  view.addEventListener("changed", () => queueMicrotask(takeWaitingKeys));
  listActions();
}
