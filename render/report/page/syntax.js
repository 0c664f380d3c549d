// Just enough colour to read source by: comments, strings and common keywords.

import { html } from "./dom.js";

const SLASH_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const COMMENT_BY_SUFFIX = [
  { suffix: /\.([ch](c|h|pp|xx)?|tcc|rs|go|java|[jt]s|php|zig|swift)$/i, comment: SLASH_COMMENT },
  { suffix: /\.(py|rb|pl|sh)$/i, comment: "#.*" },
  { suffix: /\.hs$/i, comment: "--.*" },
];
const STRING_LITERAL = String.raw`"(?:[^"\\\n]|\\.){0,999}"|'(?:[^'\\\n]|\\.)'`;
const KEYWORDS = `break case catch class const continue def default defer do else enum extern fn for
  func function goto if impl import inline let loop match namespace new pub return sizeof static
  struct switch template throw try typedef union use using var while`;

/**
 * The lines of a file, as pieces of text with a class each. Other languages stay plain.
 * @param {string} path
 * @param {string[]} lines
 * @returns {[text: string, kind?: string][][]}
 */
export function tokenLines(path, lines) {
  const language = COMMENT_BY_SUFFIX.find(({ suffix }) => suffix.test(path));
  if (!language) return lines.map((line) => [[line]]);
  const keyword = String.raw`\b(?:${KEYWORDS.replace(/\s+/g, "|")})\b`;
  const token = new RegExp(`(${language.comment})|(${STRING_LITERAL})|(${keyword})`);
  const kinds = [undefined, "comment", "string", "keyword"];
  /** @type {ReturnType<typeof tokenLines>} */
  const result = [[]];

  // Splitting gives the text between two tokens, and then the pattern's three groups.
  for (const [at, piece] of lines.join("\n").split(token).entries()) {
    piece?.split("\n").forEach((text, breaks) => {
      if (breaks) result.push([]);
      if (text) result[result.length - 1].push([text, kinds[at % kinds.length]]);
    });
  }
  return result;
}

/** @param {ReturnType<typeof tokenLines>[number]} tokens */
export function colouredCode(tokens) {
  const pieces = tokens.map(([text, kind]) => (kind ? html("span", { class: kind }, text) : text));
  return html("code", {}, pieces);
}
