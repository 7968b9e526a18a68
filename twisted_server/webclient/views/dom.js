/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Make an element. Strings become text nodes, so that no name is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E  @param {E} element  @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  setAttributes(element, attributes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Set the attributes that differ. A function is added as a listener.
 *  @param {Element} element  @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (isFlag) element.toggleAttribute(name, value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
}

/** @param {Element} element @param {string | number} text */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * Like `setText`, for a sentence with elements inside.
 * @param {Element} element @param {(Node | string)[]} parts
 */
export function setSentence(element, parts) {
  const text = parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
  if (element.textContent !== text) element.replaceChildren(...parts);
}

/**
 * Set custom properties, which the CSP allows where a `style` attribute is not.
 *  @template {HTMLElement} E  @param {E} element  @param {Record<string, number>} values
 */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * A button that acts once for a double tap, and not again while its action's promise is pending.
 * @param {string} style @param {() => unknown} action @param {Child[]} children
 */
export function button(style, action, ...children) {
  let isBusy = false;

  /** @param {MouseEvent} event */
  async function onclick({ detail: taps }) {
    if (isBusy || taps > 1) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  }

  return h("button", { type: "button", class: style, onclick }, ...children);
}

/**
 * A button that acts on every tap, however fast they come.
 * @param {string} style @param {() => unknown} action @param {Child[]} children
 */
export function rapidButton(style, action, ...children) {
  return h("button", { type: "button", class: style, onclick: () => action() }, ...children);
}

/** @param {string} style @param {() => unknown} submit @param {Child[]} children */
export function form(style, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: style, onsubmit }, ...children);
}

/** @param {Record<string, string>} labels The label of each value. @param {string} [chosen] */
export function options(labels, chosen) {
  return Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
}

/** @param {string} title @param {string} style @param {Child[]} children */
export function card(title, style, ...children) {
  return h("section", { class: `card ${style}` }, h("h2", {}, title), ...children);
}

/**
 * Keeps a container's children in step with a list, so that rows keep their focus and transitions.
 * @template T
 * @param {Element} container @param {(item: T) => unknown} keyOf
 * @param {(item: T) => {element: Element, update(item: T): void, remove?(): void}} create
 * @returns {(items: T[]) => void}
 */
export function keyedList(container, keyOf, create) {
  /** @type {Map<unknown, ReturnType<typeof create>>} */
  const rows = new Map();
  return (items) => {
    const keys = new Set(items.map(keyOf));
    for (const [key, row] of rows) {
      if (keys.has(key)) continue;
      row.element.remove();
      row.remove?.();
      rows.delete(key);
    }
    let next = container.firstElementChild;
    for (const item of items) {
      const row = rows.get(keyOf(item)) ?? create(item);
      rows.set(keyOf(item), row);
      row.update(item);
      if (row.element === next) next = next.nextElementSibling;
      else container.insertBefore(row.element, next);
    }
  };
}

/** @param {number} intervalMs @param {AbortSignal} lifetime @param {() => void} action */
export function every(intervalMs, lifetime, action) {
  const timer = setInterval(action, intervalMs);
  lifetime.addEventListener("abort", () => clearInterval(timer));
}
