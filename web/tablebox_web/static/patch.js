// Applies a patch from the event stream. docs/interface.md gives the format.

/** Returns the patched value, which shares its unchanged parts with `before`. */
export function patched(before, patch) {
  if (Array.isArray(patch)) {
    const [start, end, changes] = patch;
    return changes ? patched(before.slice(start, end), changes) : patch[0];
  }
  let after = Array.isArray(before) ? [...before] : { ...before };
  for (const key in patch) {
    // A key may be any text, and assigning would not add this one.
    if (key === "__proto__") after = { ...after, [key]: null };
    if (Array.isArray(patch[key]) && !patch[key].length) delete after[key];
    else after[key] = patched(before[key], patch[key]);
  }
  return after;
}
