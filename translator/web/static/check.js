// The verdict on the chosen domain.
import { byId } from "../shared/dom.js";
import { AnswerPanel, Question } from "./answers.js";
import { ask } from "./api.js";

// A verdict that is neither for the domain nor against it has no colour.
const STYLES = { passed: "good", inconclusive: "", unfinished: "" };

export function setUpCheck() {
  const panel = new AnswerPanel("checked");
  const show = (text, kind = "") =>
    Object.assign(byId("verdict"), { textContent: text, className: `card ${kind}` });
  byId("check").onclick = async () => {
    const question = new Question("domain");
    const signal = panel.open(question);
    show("Checking…");
    const { verdict, text } = await ask(
      "check",
      { domain: question.value("domain") },
      signal,
    ).catch((error) => ({ text: error.message }));
    if (!signal.aborted) show(text, STYLES[verdict] ?? "bad");
  };
}
