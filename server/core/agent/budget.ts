/** Under 2,000 tokens, even for JSON that is dense with ids, at two and a half characters a token. */
const ANSWER_CHARACTERS = 5000;

export const fitsAnAgent = (answer: unknown): boolean => JSON.stringify(answer).length <= ANSWER_CHARACTERS;
