// Opening, dropping and pasting: levels, or a domain and a problem. Nothing is written over.
import { byId } from "../shared/dom.js";
import { ask } from "./api.js";
import { domains, nameIn, secondKind } from "./domains.js";
import { openOwnBoard } from "./own-board.js";
import { showError } from "./page.js";
import { showTab } from "./pddl.js";
import { asLevel, shelf } from "./shelf.js";
import { startPlaying } from "./sources.js";

const LARGEST_FILE = 1_400_000;

const sameName = (one, other) => one?.toLowerCase() === other?.toLowerCase();

async function read(file, options) {
  if (file.size > LARGEST_FILE)
    throw new Error(
      `${file.name} is past the limit of 1.4 MB here. Name it to \`sokoban-pddl serve\`.`,
    );
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { file, ...(await ask("read", { name: file.name.slice(0, 200), content, ...options })) };
}

// Returns any remark for the user.
function useLevels({ name, header, levels: found, count }) {
  const levels = found.map(asLevel);
  if (!levels.some(({ rows }) => rows)) throw new Error(levels[0].error);
  shelf.add(name, levels, header);
  return (
    count > levels.length && `Only the first ${levels.length} of its ${count} levels are open.`
  );
}

// A file that comes alone fills the empty half of the open document, if it belongs there.
function useDomain({ text }) {
  const { kind, text: old } = domains.chosen;
  if (kind && !old.trim()) domains.edit({ text });
  else domains.add({ text, second: "" });
}

// A problem of another domain may be one of ours or of the competitions', and so just a level.
async function useProblem({ text, file }) {
  const { kind, text: domain, second } = domains.chosen;
  const wanted = nameIn(text, ":domain");
  const isTemplate = secondKind(text) === "template";
  if (kind && (isTemplate || sameName(nameIn(domain, "domain"), wanted)))
    return second?.trim()
      ? domains.add({ text: domain, second: text })
      : domains.edit({ second: text });
  try {
    useLevels(await read(file, { as_levels: true }));
    return "levels";
  } catch {
    const ours = domains.ours.find((each) => sameName(nameIn(each.text, "domain"), wanted));
    domains.add({ text: ours?.text ?? "", second: text });
  }
}

// Returns whether the rules on the bench have changed.
async function usePddl(domain, problem) {
  if (domain && problem) domains.add({ text: domain.text, second: problem.text });
  else if (domain) useDomain(domain);
  else if (!problem || (await useProblem(problem)) === "levels") return false;
  showTab(domains.chosen.second ? "problem" : "domain");
  return true;
}

// Returns what went wrong, or was left out, with a line for each file.
async function open(files, symbols = "") {
  const remarks = [];
  const attempt = (work) => work().catch((error) => void remarks.push(error.message));
  const all = await Promise.all([...files].map((file) => attempt(() => read(file, { symbols }))));
  const [[domain, ...moreDomains], [problem, ...moreProblems], collections] = [
    "domain",
    "problem",
    undefined,
  ].map((kind) => all.filter((each) => each && each.kind === kind));
  const hasNewRules = await usePddl(domain, problem);
  if (hasNewRules && domains.hasProblem) openOwnBoard();
  for (const each of collections) await attempt(async () => remarks.push(useLevels(each)));
  for (const { file } of [...moreDomains, ...moreProblems])
    remarks.push(`${file.name} was not opened: one domain and one problem go together.`);
  return remarks.filter(Boolean).join("\n");
}

async function openFiles(files) {
  const message = await open(files);
  startPlaying();
  showError("failure", message && { message });
}

async function openFromDialog(files) {
  const before = [shelf.document.id, domains.chosen];
  const message = await open(files, byId("symbols").value);
  if (message && before[0] === shelf.document.id && before[1] === domains.chosen)
    return showError("paste-error", { message });
  byId("pasting").close();
  startPlaying();
  showError("failure", message && { message });
}

function setUpDropping() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  for (const kind of ["dragover", "dragleave", "drop"])
    addEventListener(kind, (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault(); // the browser would leave the page for the file
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop")
        (byId("pasting").open ? openFromDialog : openFiles)(event.dataTransfer.files);
    });
}

export function setUpOpening() {
  for (const [button, input, use] of [
    ["open", "file", openFiles],
    ["open-with-symbols", "file-with-symbols", openFromDialog],
  ]) {
    byId(button).onclick = () => byId(input).click();
    byId(input).onchange = async ({ target }) => {
      await use(target.files);
      target.value = "";
    };
  }
  byId("paste").onclick = () => {
    showError("paste-error", null);
    byId("pasting").showModal();
  };
  byId("use-pasted").onclick = () => openFromDialog([new File([byId("pasted").value], "Pasted")]);
  setUpDropping();
}
