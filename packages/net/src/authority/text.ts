/** Names and chat are any text. What could disturb a terminal, or the text beside it on a screen, is taken out. */

/** Line breaks and tabs, which become spaces. */
const BREAKS = /[\t\n\v\f\r\u0085\p{Zl}\p{Zp}]+/gu;
/** Control characters, halves of surrogate pairs, and the marks that turn the direction of the text after them. */
const CONTROLS = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** One line with no control characters. It is empty if nothing in it can be seen. */
export function cleanLine(text: string): string {
  const line = text.replace(BREAKS, ' ').replace(CONTROLS, '').trim();
  return VISIBLE.test(line) ? line : '';
}

/** A clean line that is cut to `most` characters. */
export function cleanName(text: string, most: number): string {
  const characters = Array.from(cleanLine(text));
  return cleanLine(characters.slice(0, most).join(''));
}
