// Only for what the oldest browsers lack. Biome is the linter, and tsc holds the language to ES2021.
import compat from "eslint-plugin-compat";

const settings = { browsers: process.env.OLDEST_BROWSERS.split(","), lintAllEsApis: true };

export default [{ ...compat.configs["flat/recommended"], settings }];
