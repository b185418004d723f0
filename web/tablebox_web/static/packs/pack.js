// One pack: its cards, and its files.

import { h } from "../dom.js";
import { redraw, remote } from "../page.js";
import { loading } from "../parts.js";
import { cardList, coverSwitch } from "./cards.js";
import { jobLinks } from "./jobs.js";
import { address, header, visit } from "./visit.js";

const FORMATS = { csv: "Spreadsheet", toml: "TOML" };

/** Asks by revision, so that a card's index always means the same card. */
export function contentsOf({ name, revision }) {
  const asked = { pack: revisionOf(name, revision), uncover: visit.uncovered === name };
  return remote(`/api/packs/cards?${new URLSearchParams(asked)}`);
}

const revisionOf = (name, revision) => (revision ? `${name}@${revision}` : name);

export function packScreen(shelved, game) {
  const { name, about, revision } = shelved;
  const contents = contentsOf(shelved);
  const uncovered = visit.uncovered === name;
  const spoils = contents?.covered !== 0;
  const flip = () => {
    visit.uncovered = uncovered ? null : name;
    redraw();
  };
  const change = ({ index, values }) =>
    h("a.button", { href: address({ pack: name, card: index }), "aria-label": `Change ${values.name}` }, "Change");
  return [
    header(name, "#", "All packs"),
    h("p.eyebrow", game.title),
    about && h("p.dim", about),
    h(
      "div.row",
      h("a.button.primary", { href: `/?${new URLSearchParams({ game: shelved.game, pack: name })}` }, "Play it next"),
      h("a.button", { href: address({ pack: name, card: "new" }) }, "Add a card"),
    ),
    jobLinks(shelved),
    h(
      "details",
      h("summary", "Download"),
      h(
        "div.stack",
        spoils && h("p.warning", "The file shows every card, the covered ones too."),
        downloads(name, spoils),
        revision > 1 && [
          h("p", `Or revision ${revision - 1}, which this one replaced:`),
          downloads(revisionOf(name, revision - 1), spoils),
        ],
      ),
    ),
    contents ? [coverSwitch(contents.covered, uncovered, flip), cardList(contents.cards, change)] : loading(),
  ];
}

function downloads(pack, spoils) {
  const asked = new URLSearchParams({ pack, uncover: true });
  const link = ([format, label]) =>
    h("a.button", { href: `/api/packs/download.${format}?${asked}`, download: true }, label, spoils && ", uncovered");
  return h("div.row", Object.entries(FORMATS).map(link));
}
