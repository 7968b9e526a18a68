/**
 * So that a keyboard or a screen reader carries on from the new screen.
 *  @param {HTMLElement} screen
 */
export function focusOn(screen) {
  const target = screen.querySelector("[data-first-focus]") ?? screen.querySelector("h1");
  if (!(target instanceof HTMLElement)) return;
  if (target.matches("h1")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}
