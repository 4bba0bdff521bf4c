// Paths are from the root of the repository, where `npm run lint` runs it.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    files: ["frontends/**", "server/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"].map((property) => ({
          property,
          message: "Text must never become markup.",
        })),
      ],
    },
  },
  { files: ["browser-tests/**"], languageOptions: { globals: globals.node } },
];
