// Requests to the server, and what the page says while the server cannot be used.
import { showError } from "./page.js";
import { recall, remember } from "./storage.js";

const SAFE = "Your work is safe in this browser, and you can go on drawing and editing.";
const GONE = "The server does not answer. Is `sokoban-pddl serve` still running?";
const RESTARTED =
  "The server has been started again, with a new address. Open the one that it printed, and this tab will follow.";
const IN_THIS_TAB = { version: 2, area: "sessionStorage" };
const NOTHING_OFFERED = { domains: { step: "" }, examples: [], presets: {}, cores: 1 };

let token = new URLSearchParams(location.search).get("token") ?? "";
// Whether the page had to be set up with nothing from the server.
export const connection = { isBare: false };

function offline(cause) {
  showError("offline", { message: `${cause} ${SAFE}` });
  return Object.assign(new Error(cause), { isOffline: true });
}

// After a restart, the token is the one that a newer tab has stored.
async function post(name, body, signal) {
  for (const tried of new Set([token, recall("token", "")])) {
    const response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Token": tried },
      body: JSON.stringify(body),
      signal,
    }).catch((error) => {
      throw signal?.aborted ? error : offline(GONE);
    });
    if (response.status === 403) continue;
    token = tried;
    remember("token", token);
    showError("offline", null);
    if (response.ok) return response;
    const { error, ...more } = await response.json();
    throw Object.assign(new Error(error), more);
  }
  throw offline(RESTARTED);
}

export async function ask(name, body = {}, signal = null) {
  return (await post(name, body, signal)).json();
}

// Returns what the server offers. Without the server, that is what it last offered to this tab.
export async function firstAnswer() {
  try {
    const answer = await ask("start");
    remember("start", answer, IN_THIS_TAB);
    return answer;
  } catch {
    const earlier = recall("start", null, IN_THIS_TAB);
    connection.isBare = !earlier;
    return earlier ?? NOTHING_OFFERED;
  }
}

// Aborting closes the connection, and the server then stops its planners.
export async function listen(name, body, signal, onNews) {
  const reader = (await post(name, body, signal)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  const read = () =>
    reader.read().catch((error) => {
      throw signal.aborted ? error : offline(GONE);
    });
  let rest = "";
  for (let part = await read(); !part.done; part = await read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const news of lines.map((line) => JSON.parse(line))) {
      if (news.error) throw new Error(news.error);
      if ("place" in news || "race" in news) onNews(news);
    }
  }
}
