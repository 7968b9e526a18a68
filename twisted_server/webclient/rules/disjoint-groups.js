import { distinct, span } from "./constraints.js";

/** @import { Drawer } from "./drawer.js" */

/** @type {Drawer<"disjoint_groups">} */
export const disjointGroups = {
  constraints(_, { size, regions }) {
    const boxes = span(0, size - 1).map((box) =>
      [...regions.keys()].filter((cell) => regions[cell] === box),
    );
    return span(0, size - 1).map((place) => distinct(boxes.map((box) => box[place])));
  },
  sample: () => ({ digits: "3---------3-----", barred: [10] }),
};
