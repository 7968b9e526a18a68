import js from "@eslint/js";
import globals from "globals";

const markupFromText = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Players' text must never be read as markup. Use h() or setText().",
}));

/** Imports run one way: views, then net, then model. */
const mayNotImport = (folder, ...others) => ({
  files: [`twisted_server/webclient/${folder}/**`],
  rules: { "no-restricted-imports": ["error", { patterns: others.map((name) => `**/${name}/**`) }] },
});

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupFromText,
        { object: "Date", property: "now", message: "The device's clock may be wrong." },
        { object: "crypto", message: "It needs a secure context." },
      ],
    },
  },
  mayNotImport("model", "net", "views"),
  mayNotImport("net", "views"),
];
