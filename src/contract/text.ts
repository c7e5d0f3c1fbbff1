export const BOM = '\uFEFF';
export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

/** The same text however it was saved: no BOM, and LF line ends. */
export const normalise = (text: string): string =>
  withoutBom(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Gives normalised text the BOM and line ends of `original`. */
export const savedLike = (original: string, text: string): string =>
  (original.startsWith(BOM) ? BOM : '') + text.replaceAll('\n', lineEndOf(original));
