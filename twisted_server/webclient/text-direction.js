const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const ISOLATE = String.fromCodePoint(0x2068);
const END_ISOLATE = String.fromCodePoint(0x2069);

/** @param {unknown} blank */
const isolated = (blank) =>
  typeof blank === "string" && RIGHT_TO_LEFT.test(blank) ? ISOLATE + blank + END_ISOLATE : blank;

/**
 * Makes each function in a catalogue set right-to-left blanks apart, as `<bdi>` would. Such a name
 * would otherwise pull the numbers and punctuation around it into its own direction.
 * @param {object} catalogue
 */
export function isolateBlanks(catalogue) {
  for (const [key, entry] of Object.entries(catalogue)) {
    if (typeof entry === "object") isolateBlanks(entry);
    if (typeof entry !== "function") continue;
    Object.assign(catalogue, {
      [key]: (/** @type {unknown[]} */ ...blanks) => entry(...blanks.map(isolated)),
    });
  }
}
