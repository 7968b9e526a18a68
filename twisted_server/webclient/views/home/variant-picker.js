import { h, options } from "../dom.js";
import { nearestOffered, OFFERED_VARIANTS, pickedVariant } from "../parts/puzzle-choice.js";

/**
 * A list of the variants. All on the start page show the same one, so none is a surprise.
 * @param {string} label @param {() => void} picked
 */
export function variantPicker(label, picked) {
  const element = h("select", { "aria-label": label }, ...options(OFFERED_VARIANTS));
  element.addEventListener("change", () => {
    pickedVariant.value = /** @type {Wire.Variant} */ (element.value);
    picked();
  });
  return {
    element,
    update() {
      const { variant } = nearestOffered({ variant: pickedVariant.value });
      if (element.value !== variant) element.value = variant;
    },
  };
}
