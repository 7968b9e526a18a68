// Shows a match's grids after as many moves as the slider says.
// Its texts come from Django's catalogue for scripts, which the page loads first.
const { gettext, ngettext, interpolate } = globalThis.django;
const PLAYED_MOVE_MS = 300;

const script = JSON.parse(document.getElementById("replay-script").textContent);
const { columns, cellSize, symbols, givens, solutions, steps } = script;
const section = document.getElementById("replay");
const slider = section.querySelector("[type=range]");
const button = section.querySelector("button");
const pictures = section.querySelectorAll("svg.grid");

const fill = (text, values) => interpolate(text, values, true);
const symbol = (value) => (symbols ? symbols[value] : String(value));
const placeOf = (cell) => [Math.floor(cell / columns), cell % columns];
const isWrong = (sudoku, cell, value) => Boolean(symbols) && solutions[sudoku][cell] !== value;

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const each of Object.entries(attributes)) element.setAttribute(...each);
  element.textContent = text;
  return element;
}

function digit(sudoku, cell, value) {
  const [row, column] = placeOf(cell);
  const text = symbol(value);
  const written = isWrong(sudoku, cell, value) ? "wrong" : "found";
  const attributes = {
    x: (column + 0.5) * cellSize,
    y: (row + 0.5) * cellSize,
    class: givens[sudoku]?.[cell] ? "given" : written,
  };
  if (text.length > 2) {
    Object.assign(attributes, { textLength: cellSize - 1, lengthAdjust: "spacingAndGlyphs" });
  }
  return shape("text", attributes, text);
}

function mark([cell]) {
  const [y, x] = placeOf(cell).map((index) => index * cellSize);
  return shape("rect", { x, y, width: cellSize, height: cellSize });
}

function stopwatch(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function describePlace(sudoku, cell) {
  const [row, column] = placeOf(cell).map((index) => index + 1);
  const text =
    pictures.length > 1
      ? gettext("row %(row)s, column %(column)s of sudoku %(sudoku)s")
      : gettext("row %(row)s, column %(column)s");
  return fill(text, { row, column, sudoku: sudoku + 1 });
}

function describeMove([, playerId, sudoku, changes, isHint]) {
  if (playerId === null) return gettext("The whole grid was set.");
  const name = `\u2068${script.names[playerId]}\u2069`; // isolated, for right-to-left names
  if (isHint) return fill(gettext("%(name)s took a hint."), { name });
  const count = changes.length;
  if (!count) return fill(gettext("%(name)s tried a wrong digit."), { name });
  if (count > 1) {
    const text = ngettext("%(name)s changed %(count)s cell.", "%(name)s changed %(count)s cells.", count);
    return fill(text, { name, count });
  }
  const [[cell, value]] = changes;
  const place = describePlace(sudoku, cell);
  if (!value) return fill(gettext("%(name)s cleared %(place)s."), { name, place });
  const text = isWrong(sudoku, cell, value)
    ? gettext("%(name)s wrote a wrong %(digit)s in %(place)s.")
    : gettext("%(name)s wrote %(digit)s in %(place)s.");
  return fill(text, { name, place, digit: symbol(value) });
}

function captionAfter(count) {
  const last = steps[count - 1];
  if (!last) {
    const text = steps.length ? gettext("Before the first move.") : gettext("No move was made.");
    return `${stopwatch(script.firstMs)}. ${text}`;
  }
  const values = { time: stopwatch(last[0]), number: count, total: steps.length };
  return `${fill(gettext("%(time)s, move %(number)s of %(total)s."), values)} ${describeMove(last)}`;
}

function show() {
  const count = slider.valueAsNumber;
  const grids = structuredClone(script.firstGrids);
  for (const [, , sudoku, changes] of steps.slice(0, count)) {
    for (const [cell, value] of changes) grids[sudoku][cell] = value;
  }
  const last = steps[count - 1];
  pictures.forEach((picture, sudoku) => {
    const digits = grids[sudoku].flatMap((value, cell) => (value ? digit(sudoku, cell, value) : []));
    picture.querySelector(".digits").replaceChildren(...digits);
    picture.querySelector(".marks").replaceChildren(...(last?.[2] === sudoku ? last[3].map(mark) : []));
  });
  const caption = captionAfter(count);
  section.querySelector(".caption").textContent = caption;
  slider.setAttribute("aria-valuetext", caption);
}

let timer = null;
const isAtEnd = () => slider.valueAsNumber === steps.length;

function pause() {
  clearInterval(timer);
  timer = null;
  button.textContent = gettext("Play");
}

function play() {
  if (isAtEnd()) slider.value = 0;
  button.textContent = gettext("Pause");
  timer = setInterval(() => {
    slider.stepUp();
    show();
    if (isAtEnd()) pause();
  }, PLAYED_MOVE_MS);
  show();
}

button.addEventListener("click", () => (timer === null ? play() : pause()));
slider.addEventListener("input", () => {
  pause();
  show();
});
button.disabled = slider.disabled = !steps.length;
show();
