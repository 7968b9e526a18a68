/** The digits from 1 to 16, one character each. */
export const SYMBOLS = "123456789ABCDEFG";

/** @param {number} value */
export const symbol = (value) => SYMBOLS[value - 1] ?? "";
