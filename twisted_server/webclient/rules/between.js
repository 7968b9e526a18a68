import { cases, maskOf, span } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"between">} */
export const between = {
  constraints({ cells }, { size }) {
    const inner = cells.slice(1, -1);
    const all = span(1, size).flatMap((first) =>
      span(1, size)
        .filter((last) => Math.abs(first - last) > 1)
        .map((last) => {
          const inside = maskOf(span(Math.min(first, last) + 1, Math.max(first, last) - 1));
          return [1 << first, ...inner.map(() => inside), 1 << last];
        }),
    );
    return inner.length ? [cases(cells, all)] : [];
  },
  shapes: ({ cells }) => [
    { is: "thin-line", style: "between", cells, start: [cells[0]], endsInRing: true },
  ],
  sample: () => ({ digits: "472-", rule: { cells: [2, 0, 1] } }),
};
