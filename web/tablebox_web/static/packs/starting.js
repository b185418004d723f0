// Starting a pack of one's own. It stays on this phone until it is first saved.

import { Refusal, post } from "../api.js";
import { h } from "../dom.js";
import { tr } from "../words.js";
import { gather, gathered } from "./gathered.js";
import { attempt, go, header, refusal, trimmed } from "./visit.js";

const STARTS = {
  starter: tr("A few cards that already play"),
  empty: tr("No cards"),
};

export function startScreen({ games }) {
  function onsubmit(event) {
    event.preventDefault();
    attempt(() => begin(Object.fromEntries(new FormData(event.target))));
  }
  const choice = (name, label, options) =>
    h("label.stack", h("b", label), h("select", { name }, options.map(([value, text]) => h("option", { value }, text))));
  return [
    header(tr("A new pack"), "#", tr("All packs")),
    h(
      "form.stack",
      { onsubmit },
      h("label.stack", h("b", tr("Its name")), h("input", { name: "name", required: true, autocomplete: "off" })),
      choice("game", tr("Game"), Object.entries(games).map(([name, { title }]) => [name, title])),
      choice("start", tr("Begin with"), Object.entries(STARTS)),
      refusal(),
      h("button.primary", tr("Start the pack")),
    ),
  ];
}

async function begin({ name: typed, game, start }) {
  const name = trimmed(typed);
  const { saving } = await post("/api/packs/changes/check", { pack: game, start, name });
  if (saving.refusal) throw new Refusal("bad_pack_name", saving.refusal);
  if (saving.replaces || gathered(name)) {
    throw new Refusal("taken", tr("There is already a pack called {name}. Choose another name.", saving.replaces ?? { name }));
  }
  gather({ name, game, revision: 0 }, { pack: game, start });
  go({ pack: name });
}
