// The verdict on the chosen domain.
import { byId } from "../shared/dom.js";
import { AnswerPanel, Question } from "./answers.js";
import { ask } from "./api.js";

export function setUpCheck() {
  const panel = new AnswerPanel("checked");
  const show = (text, kind = "") =>
    Object.assign(byId("verdict"), { textContent: text, className: `card ${kind}` });
  byId("check").onclick = async () => {
    const question = new Question("domain");
    const signal = panel.open(question);
    show("Checking…");
    const { passed, text } = await ask("check", { domain: question.value("domain") }, signal).catch(
      (error) => ({ text: error.message }),
    );
    if (!signal.aborted) show(text, passed ? "good" : "bad");
  };
}
