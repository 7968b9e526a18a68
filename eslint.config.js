import js from "@eslint/js";
import globals from "globals";
import { MODES } from "./twisted_server/webclient/modes.js";

const GAME = "twisted_server/webclient";

const markupFromText = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Players' text must never be read as markup. Use h() or setText().",
}));

/** A folder may import only those before it. main.js says what each one holds. */
const FOLDERS = ["model", "net", "views"];
const VIEW_FOLDERS = ["parts", "social", "room", "home", "game", "screens", "shell"];

const inLayers = (parent, folders) =>
  folders.slice(0, -1).map((folder, index) => {
    const patterns = folders.slice(index + 1).map((above) => `**/${above}/**`);
    return {
      files: [`${parent}/${folder}/**`],
      rules: { "no-restricted-imports": ["error", { patterns }] },
    };
  });

const modeName = `Literal[value=/^(${Object.keys(MODES).join("|")})$/]`;
const comparedMode = {
  selector: `:matches(BinaryExpression, SwitchCase, MemberExpression > ArrayExpression) > ${modeName}`,
  message: "Do not ask which mode it is. Read its record in modes.js.",
};

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-syntax": ["error", comparedMode],
      "no-restricted-properties": [
        "error",
        ...markupFromText,
        { object: "Date", property: "now", message: "The device's clock may be wrong." },
        { object: "crypto", message: "It needs a secure context." },
      ],
    },
  },
  ...inLayers(GAME, FOLDERS),
  ...inLayers(`${GAME}/views`, VIEW_FOLDERS),
];
