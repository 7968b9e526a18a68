import { StoredValue } from "./stored-value.js";

/**
 * The key with which a projector enters a group's room, or "". It is taken out of the address,
 * which the whole class can read on the wall, and kept for this tab's reloads.
 * @param {string} code
 */
export function takeProjectorKey(code) {
  const kept = new StoredValue("sessionStorage", `projector-key.${code.toUpperCase()}`, "");
  const key = new URLSearchParams(location.search).get("key");
  if (key) {
    kept.value = key;
    history.replaceState(null, "", location.pathname);
  }
  return kept.value;
}
