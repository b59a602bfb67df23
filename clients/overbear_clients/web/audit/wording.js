/** Small pieces of English, for a verdict that reads as that of `overbear audit` does. */

const LIST = new Intl.ListFormat("en-GB");
const LONGEST_QUOTE = 60;

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count} ${count === 1 ? noun : plural}`;
}

/**
 * Ana, Bo and Cy.
 * @param {string[]} words
 */
export function listed(words) {
  return LIST.format(words);
}

/**
 * A sentence, to go on from other words.
 * @param {string} sentence
 */
export function lowered(sentence) {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1);
}

/**
 * A name from the file, short enough for a message.
 * @param {string} name
 */
export function quoted(name) {
  const letters = [...`'${name}'`];
  return letters.slice(0, LONGEST_QUOTE).join("") + (letters.length > LONGEST_QUOTE ? "..." : "");
}
