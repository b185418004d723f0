// A tap counts only on a control that the finger can have been aimed at. It is dropped if it is the
// second half of a double tap, or if the control came, changed or slid under the finger a moment ago.
// A control is known by its `data-means`, or else by its label.

export const DOUBLE_TAP_MS = 400;
const RECHECK_MS = 50;
const SLIP_PX = 24;
const CONTROLS = "button, a, label, summary, input, select";

export const guard = { on: true };

const changes = new WeakMap(); // control to { at, box }, where `box` is where it was, if it only moved
let last = {};
let pressed = 0;
let handling = false;
let timer;

const sight = (node) => ({
  means: node.dataset.means ?? node.props?.["aria-label"] ?? node.words,
  box: node.getBoundingClientRect(),
});
const survey = () => new Map([...document.querySelectorAll(CONTROLS)].map((node) => [node, sight(node)]));
const within = (box, x, y) => box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** Runs `draw`, and notes the controls that it changed. What a tap itself changes is no surprise. */
export function guarded(draw) {
  if (handling) {
    draw();
    return mark();
  }
  const before = survey();
  draw();
  const at = performance.now();
  survey().forEach(({ means, box }, node) => {
    const was = before.get(node);
    if (!was || was.means !== means) changes.set(node, { at });
    else if (was.box.x !== box.x || was.box.y !== box.y) {
      const fresh = at - changes.get(node)?.at < DOUBLE_TAP_MS;
      changes.set(node, { at, box: fresh ? changes.get(node).box : was.box });
    }
  });
  mark();
}

/** Whether a press at `time` is dropped: one at `x` and `y`, or with neither, one by key. */
function dropped(node, time, x, y) {
  const keyed = x === undefined;
  const change = changes.get(node);
  const same = node === last.node && sight(node).means === last.means;
  const near = keyed ? node === last.node : within(last.box, x, y) || Math.hypot(x - last.x, y - last.y) < SLIP_PX;
  const second = time - last.at < DOUBLE_TAP_MS && near;
  const late = time - change?.at < DOUBLE_TAP_MS && !(keyed ? change.box : within(change.box, x, y));
  return guard.on && !same && (second || late);
}

/** A control that would drop a tap takes none, so it never looks pressed, and a script that drives it waits. */
function mark() {
  const time = performance.now();
  const marked = [...survey()].filter(([node, { box }]) =>
    node.toggleAttribute("data-unready", dropped(node, time, box.x + box.width / 2, box.y + box.height / 2)),
  );
  clearTimeout(timer);
  if (marked.length) timer = setTimeout(mark, RECHECK_MS);
}

function judge(event) {
  const keyed = event.type === "click" && !event.detail;
  if (keyed || event.type === "pointerdown") pressed = performance.now();
  const node = event.target.closest("label") ?? event.target.closest(CONTROLS);
  if (!node || !guard.on) return;
  const { clientX: x, clientY: y } = event;
  if (keyed ? dropped(node, pressed) : dropped(node, pressed, x, y)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const clicked = event.type === "click";
  if (clicked) last = { node, ...sight(node), x, y, at: performance.now() };
  handling = true;
  setTimeout(() => {
    handling = false;
    if (clicked) last.at = performance.now(); // a slow phone may have taken a while to draw
    mark();
  });
}

for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, judge, true);
