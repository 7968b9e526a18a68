// Keeps the parts of a page that are marked data-live fresh, and leaves the rest as it is.
const PERIOD_MS = 1000;

let pressing = false;
addEventListener("pointerdown", () => (pressing = true));
for (const release of ["pointerup", "pointercancel"]) {
  addEventListener(release, () => (pressing = false));
}

// A form that is sent twice must be the same form, for the server to act only once.
let leaving = false;
addEventListener("submit", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));

async function freshPage() {
  // With this header, a page leaves out its form, which is the costly part to draw.
  const response = await fetch(location.href, { cache: "no-store", headers: { Live: "1" }, redirect: "error" });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function replace(panel, fresh) {
  const controls = (root) => [...root.querySelectorAll("a, button")];
  const label = (control) => control.ariaLabel ?? control.textContent;
  const focused = controls(panel).find((control) => control === document.activeElement);
  panel.replaceWith(fresh);
  if (focused) controls(fresh).find((control) => label(control) === label(focused))?.focus();
}

async function refresh() {
  const panels = document.querySelectorAll(".panel[data-live]");
  if (!panels.length) return;
  if (!document.hidden) {
    const page = await freshPage().catch(() => null);
    for (const panel of panels) {
      const fresh = page?.getElementById(panel.id);
      panel.classList.toggle("stale", !fresh);
      // A button that is replaced between press and release would lose its click.
      if (fresh && !pressing && !leaving) replace(panel, fresh);
    }
  }
  setTimeout(refresh, PERIOD_MS);
}

setTimeout(refresh, PERIOD_MS);
