// Shows a match's grids after as many moves as the slider says.
const PLAYED_MOVE_MS = 300;

const script = JSON.parse(document.getElementById("replay-script").textContent);
const { columns, cellSize, symbols, givens, solutions, steps } = script;
const section = document.getElementById("replay");
const slider = section.querySelector("[type=range]");
const button = section.querySelector("button");
const pictures = section.querySelectorAll("svg.grid");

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

function deed([, playerId, sudoku, changes]) {
  if (playerId === null) return "The whole grid was set";
  const name = `\u2068${script.names[playerId]}\u2069`; // isolated, for right-to-left names
  if (!changes.length) return `${name} tried a wrong digit`;
  if (changes.length > 1) return `${name} changed ${changes.length} cells`;
  const [[cell, value]] = changes;
  const [row, column] = placeOf(cell);
  const grid = pictures.length > 1 ? ` of sudoku ${sudoku + 1}` : "";
  const place = `row ${row + 1}, column ${column + 1}${grid}`;
  if (!value) return `${name} cleared ${place}`;
  return `${name} wrote ${isWrong(sudoku, cell, value) ? "a wrong " : ""}${symbol(value)} in ${place}`;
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
  const caption = last
    ? `${stopwatch(last[0])}, move ${count} of ${steps.length}. ${deed(last)}.`
    : `${stopwatch(script.firstMs)}. ${steps.length ? "Before the first move." : "No move was made."}`;
  section.querySelector(".caption").textContent = caption;
  slider.setAttribute("aria-valuetext", caption);
}

let timer = null;
const isAtEnd = () => slider.valueAsNumber === steps.length;

function pause() {
  clearInterval(timer);
  timer = null;
  button.textContent = "Play";
}

function play() {
  if (isAtEnd()) slider.value = 0;
  button.textContent = "Pause";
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
