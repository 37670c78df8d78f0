module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    // A page's scripts share one scope. Only tsc sees all of it, so it looks for unknown names.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["crates/playground/**/*.{js,mjs}"], languageOptions: { sourceType: "module" } },
];
