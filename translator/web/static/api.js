// Requests to the server.
import { recall, remember } from "./storage.js";

const token = new URLSearchParams(location.search).get("token") ?? recall("token", "");
remember("token", token);

async function post(name, body, signal) {
  const headers = { "Content-Type": "application/json", "X-Token": token };
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("The server does not answer. Is `sokoban-pddl serve` still running?");
  });
  if (response.ok) return response;
  const { error, cells } = await response.json();
  throw Object.assign(new Error(error), { cells });
}

export async function ask(name, body = {}, signal = null) {
  return (await post(name, body, signal)).json();
}

// Aborting closes the connection, and the server then stops its planners.
export async function listen(name, body, signal, onNews) {
  const reader = (await post(name, body, signal)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const news of lines.map((line) => JSON.parse(line))) {
      if (news.error) throw new Error(news.error);
      if ("place" in news || "race" in news) onNews(news);
    }
  }
}
