import { ask } from "./api.js";
import { setUpCheck } from "./check.js";
import { setUpDomains } from "./domains.js";
import { setUpEditor } from "./editor.js";
import { setUpHints } from "./hint.js";
import { showError } from "./page.js";
import { setUpPddl } from "./pddl.js";
import { setUpRace } from "./race.js";
import { setUpResult } from "./result.js";
import { setUpSources } from "./sources.js";
import { setUpWork } from "./work.js";

try {
  const { levels, domains, example, presets, preset_domains, cores } = await ask("start");
  setUpEditor();
  setUpHints();
  setUpSources(levels);
  setUpDomains(domains, example);
  setUpWork();
  setUpPddl();
  setUpCheck();
  setUpResult();
  setUpRace(presets, preset_domains, cores);
} catch (error) {
  showError("failure", error);
}
