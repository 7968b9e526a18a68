/** Sizes for the stylesheets, where Safari 15 has no unit of its own for them. */

/** `--vh` is a hundredth of the height that a phone's toolbars leave free. */
export function measureHeight() {
  if (CSS.supports("height", "1dvh")) return;
  const measure = () =>
    document.documentElement.style.setProperty("--vh", `${innerHeight / 100}px`);
  addEventListener("resize", measure);
  measure();
}

/**
 * `--space` is the side of the largest square that fits in the element.
 * @param {HTMLElement} element @param {AbortSignal} lifetime
 */
export function measureSquare(element, lifetime) {
  const observer = new ResizeObserver(([{ contentRect }]) =>
    element.style.setProperty("--space", `${Math.min(contentRect.width, contentRect.height)}px`),
  );
  observer.observe(element);
  lifetime.addEventListener("abort", () => observer.disconnect());
}
