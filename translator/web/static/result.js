// One result of a race: its replay, and its files.
import { byId, html } from "../shared/dom.js";
import { Replay } from "../shared/replay.js";
import { ask, download } from "./api.js";

let replay = null;

export async function openResult(id, name) {
  const title = byId("result-title");
  byId("result").hidden = false;
  byId("result").onkeydown = (event) => replay?.player.press(event);
  title.textContent = `Opening ${name}…`;
  try {
    const answer = await ask("result", { id });
    const button = ([file, text]) =>
      html("button", { type: "button", onclick: () => download(file, text) }, file);
    byId("downloads").replaceChildren("Download", ...Object.entries(answer.files).map(button));
    byId("command").textContent = answer.command;
    byId("replay").hidden = !answer.replay;
    replay = answer.replay && new Replay(byId("replay"), answer.replay);
    title.textContent = name;
  } catch (error) {
    title.textContent = `${name}: ${error.message}`;
  }
  title.focus({ preventScroll: true });
  title.scrollIntoView();
}
