// One card's form. The box lists its fields and judges them, so nothing here knows a game.

import { h } from "../dom.js";
import { loading } from "../parts.js";
import { advice, cardFace, problemList, worded } from "./cards.js";
import { contentsOf } from "./pack.js";
import { checkCard, editOf, isAboutSaving, saveCard, savingRows } from "./saving.js";
import { address, attempt, header, visit } from "./visit.js";

const TYPING_MS = 350;
const ONE_LINE = 80;
const LINE = 30; // characters, on a narrow phone
const PARTS = { card: 3 }; // what a problem's `line` means here

export function formScreen(shelved, shelf, index) {
  const game = shelf.games[shelved.game];
  const back = address({ pack: shelved.name });
  if (!visit.work) {
    const contents = contentsOf(shelved);
    if (!contents) return loading();
    const card = index === "new" ? blank(contents, game) : contents.cards.find((one) => `${one.index}` === index);
    if (!card) return [header("No such card", back, "Back to the pack"), h("p", "It is covered, or not in this pack.")];
    visit.work = begin(editOf(shelved, shelf, card), card);
  }
  const form = visit.work;
  const fields = game.kinds[form.edit.kind];
  const onsubmit = (event) => {
    event.preventDefault();
    save(form, fields);
  };
  const elsewhere = form.problems.filter(
    (problem) => !isAboutSaving(problem) && !fields.some((field) => isAbout(problem, field)),
  );
  return [
    header(index === "new" ? "A new card" : "Change a card", back, "Back to the pack"),
    h(
      "form.stack",
      { onsubmit, novalidate: true },
      index === "new" && kindRow(form, game),
      fields.map((field) => fieldRow(form, field, fields)),
      h("div", { role: "status" }, elsewhere.length > 0 && form.touched.size > 0 && problemList(elsewhere)),
      form.face && h("section.stack", h("h2", "How it reads"), cardFace(form.face)),
      savingRows(form, () => checkSoon(form, fields)),
    ),
  ];
}

/** Of the kind that the pack has most of. */
function blank({ cards }, game) {
  const count = (kind) => cards.filter((card) => card.kind === kind).length;
  return { index: null, kind: Object.keys(game.kinds).sort((a, b) => count(b) - count(a))[0], values: {} };
}

function begin(edit, { values, face }) {
  return {
    edit,
    first: values, // inputs keep what is typed by themselves: setting it again would move the caret
    typed: { ...values },
    touched: new Set(),
    problems: [],
    checks: 0,
    face,
  };
}

const isAbout = (problem, field) => problem.line === PARTS.card && problem.field === field.name;

function asSent({ edit, typed }, fields) {
  return { ...edit, values: Object.fromEntries(fields.map(({ name }) => [name, typed[name] ?? null])) };
}

function check(form, fields) {
  clearTimeout(form.timer);
  const mine = ++form.checks;
  return attempt(async () => {
    const found = await checkCard(asSent(form, fields));
    if (mine === form.checks) Object.assign(form, found);
  });
}

function checkSoon(form, fields) {
  clearTimeout(form.timer);
  form.timer = setTimeout(() => visit.work === form && check(form, fields), TYPING_MS);
}

async function save(form, fields) {
  fields.forEach(({ name }) => form.touched.add(name));
  await check(form, fields);
  await saveCard(form, asSent(form, fields), () => form.touched.clear());
}

function kindRow(form, game) {
  function onchange({ target }) {
    form.edit.kind = target.value;
    form.first = { ...form.typed };
    check(form, game.kinds[target.value]);
  }
  const options = Object.keys(game.kinds).map((kind) => h("option", { value: kind }, worded(kind)));
  return row("kind", "Kind", "", [], (props) => h("select", { ...props, onchange, value: form.edit.kind }, options));
}

function fieldRow(form, field, fields) {
  function oninput({ target }) {
    form.typed[field.name] = target.value;
    form.touched.add(field.name);
    checkSoon(form, fields);
  }
  // An empty field that the visitor has yet to reach is no fault of theirs.
  const due = form.touched.has(field.name) || !field.required || field.name in form.first;
  const problems = due ? form.problems.filter((problem) => isAbout(problem, field)) : [];
  const label = worded(field.name) + (field.required ? " (needed)" : "");
  const value = String(form.first[field.name] ?? (field.type === "text" ? "" : field.default) ?? "");
  return row(`${form.edit.kind}-${field.name}`, label, field.help, problems, (props) =>
    control(field, { ...props, oninput, value }),
  );
}

function control({ type, choices, least, most, default: usual }, props) {
  if (type === "number") return h("input", { ...props, inputmode: least !== null && least >= 0 ? "numeric" : null });
  if (type === "text" && most && most <= ONE_LINE) return h("input", props);
  if (type === "text") return h("textarea", { ...props, rows: 2 + Math.floor(props.value.length / LINE) });
  const pairs = type === "yes_no" ? [[false, "No"], [true, "Yes"]] : choices.map((choice) => [choice, choice]);
  const options = pairs.map(([value, label]) => h("option", { value: String(value) }, String(label)));
  return h("select", props, usual === null && h("option", { value: "" }, "Choose…"), options);
}

function row(id, label, help, problems, draw) {
  const props = {
    id,
    autocomplete: "off",
    "aria-describedby": `${id}-help ${id}-problems`,
    "aria-invalid": problems.length > 0,
  };
  return h(
    "div.field",
    { key: id },
    h("label", { for: id }, label),
    h("small", { id: `${id}-help` }, help),
    draw(props),
    h("div", { id: `${id}-problems`, "aria-live": "polite" }, problems.map((problem) => h("p.refusal", advice(problem)))),
  );
}
