// Where in a scene the cursor is. The text is unfinished there, so a parser of TOML would refuse it.

const TOKEN = /#.*|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\w-]+|[[\]{}=,\n]/g;
const UNFINISHED_STRING = /^"[\w-]*$/;

/**
 * The keys that lead to the end of `text`, and what has been typed there of a key or a quoted word.
 * In a comment or any other value there is nothing to complete.
 *
 * @param {string} text
 * @returns {{ path: string[], typed: string, isValue: boolean } | undefined}
 */
export function placeAtEnd(text) {
  /** @type {string[]} */
  const tokens = text.match(TOKEN) ?? [];
  const isTyping = text.endsWith(tokens.at(-1) ?? "") && /^[\w"'#-]/.test(tokens.at(-1) ?? "");
  const last = (isTyping && tokens.pop()) || "";
  const { path, isValue } = walk(tokens);
  if (isValue) {
    return UNFINISHED_STRING.test(last) ? { path, typed: last.slice(1), isValue } : undefined;
  }
  return /^[\w-]*$/.test(last) ? { path, typed: last, isValue } : undefined;
}

/** @param {string[]} tokens */
function walk(tokens) {
  /** The arrays and inline tables that are open. @type {{ path: string[], isArray: boolean }[]} */
  const open = [];
  /** @type {string[]} */
  let table = [];
  /** @type {string[]} */
  let keys = [];
  let isValue = false;
  const path = () => [...(open.at(-1)?.path ?? table), ...keys];
  for (const token of tokens) {
    const isHeader = open.length === 0 && !isValue;
    if (token === "[" && isHeader) {
      table = [];
    } else if (token === "]" && isHeader) {
      [table, keys] = [path(), []];
    } else if (token === "[" || token === "{") {
      open.push({ path: path(), isArray: token === "[" });
      [keys, isValue] = [[], token === "["];
    } else if (token === "]" || token === "}") {
      open.pop();
      isValue = true;
    } else if (token === "," || token === "\n") {
      [keys, isValue] = [[], open.at(-1)?.isArray ?? false];
    } else if (token === "=") {
      isValue = true;
    } else if (!isValue && !token.startsWith("#")) {
      keys.push(token.replace(/^["']|["']$/g, ""));
    }
  }
  return { path: path(), isValue };
}
